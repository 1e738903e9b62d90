package org.potentia.internal.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.potentia.internal.report.chart.Labels;

/** The line under a chart's title: the model and the settings, so that a picture stands alone. */
record Subtitle(Map<String, String> settings) {
  /** A setting's name in a picture. */
  static String symbol(String setting) {
    return setting.equals("gamma") ? "γ" : setting;
  }

  /** The line for a plot that has this setting on an axis. */
  Subtitle without(String setting) {
    var others = new LinkedHashMap<>(settings);
    others.remove(setting);
    return new Subtitle(others);
  }

  @Override
  public String toString() {
    return settings.entrySet().stream()
        .map(entry -> phrase(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining(" · "));
  }

  private static String phrase(String setting, String value) {
    return switch (setting) {
      case "model" -> Labels.name(value.substring(value.lastIndexOf('/') + 1)).strip();
      case "samples" -> value + " samples";
      case Result.UNDECIDED -> "up to " + value + " undecided";
      default -> symbol(setting) + " = " + Labels.name(value).strip();
    };
  }
}
