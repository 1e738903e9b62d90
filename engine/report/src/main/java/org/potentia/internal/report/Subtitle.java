package org.potentia.internal.report;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The lines under a chart's title: the model and the settings, so that a picture stands alone. */
record Subtitle(Map<String, String> settings) {
  /** A longer value, such as a reward for each of many states, is left to the page's list. */
  private static final int LONGEST_VALUE = 240;

  /** Marks a variable, which may be named like a setting. */
  private static final String VARIABLE = " ";

  /** A setting's name in a picture. */
  static String symbol(String setting) {
    return setting.equals("gamma") ? "γ" : setting;
  }

  /** What holds for results that are seen together: no setting in which they differ. */
  static Subtitle common(List<Subtitle> subtitles) {
    var merged = new LinkedHashMap<String, String>();
    Set<String> differing = new HashSet<>();
    for (Subtitle subtitle : subtitles) {
      subtitle.settings.forEach(
          (key, value) -> {
            String known = merged.computeIfAbsent(key, _ -> value);
            if (key.equals(Result.UNDECIDED)) {
              merged.put(
                  key, Long.toString(Math.max(Long.parseLong(known), Long.parseLong(value))));
            } else if (!known.equals(value)) {
              differing.add(key);
            }
          });
    }
    merged.keySet().removeAll(differing);
    return new Subtitle(merged);
  }

  Subtitle with(String setting, String value) {
    var more = new LinkedHashMap<>(settings);
    more.put(setting, value);
    return new Subtitle(more);
  }

  Subtitle withVariable(String name, String value) {
    return with(VARIABLE + name, value);
  }

  boolean hasVariable(String name) {
    return settings.containsKey(VARIABLE + name);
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

  private static String phrase(String setting, String whole) {
    String value =
        whole.codePointCount(0, whole.length()) > LONGEST_VALUE
            ? whole.substring(0, whole.offsetByCodePoints(0, LONGEST_VALUE)) + "…"
            : whole;
    return switch (setting) {
      case "model" -> value;
      case "samples" -> value + (value.equals("1") ? " sample" : " samples");
      case Result.UNDECIDED -> "up to " + value + "% undecided";
      default -> symbol(setting).strip() + " = " + value;
    };
  }
}
