package org.potentia.internal.report;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.potentia.Power;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionType;
import org.potentia.table.Table;

/** Settings as text, and which of them a figure must state. */
final class SettingTexts {
  /** These decide no result, or show in the figure itself. */
  private static final Set<String> UNSTATED =
      Set.of(
          "model",
          "threads",
          "table",
          "seconds",
          "command",
          "steps",
          "out",
          "overwrite",
          "save-samples");

  private static final Map<String, String> DEFAULTS = defaults();

  private SettingTexts() {}

  private static Map<String, String> defaults() {
    Map<String, String> defaults = new HashMap<>();
    Table options = Power.optionTable();
    for (int row = 0; row < options.rows().size(); row++) {
      if (options.cell(row, "default") instanceof String text) {
        defaults.put(String.valueOf(options.cell(row, "key")), text);
      }
    }
    return defaults;
  }

  /** The settings of some sources, of which the first that has one decides it. */
  static Map<String, String> of(List<Map<String, ?>> sources) {
    var texts = new LinkedHashMap<String, String>();
    sources.forEach(source -> source.forEach((key, value) -> texts.putIfAbsent(key, text(value))));
    return texts;
  }

  private static String text(Object value) {
    return switch (value) {
      case Double number -> Labels.plain(number);
      case List<?> items ->
          items.stream().map(SettingTexts::text).collect(Collectors.joining(", "));
      default -> Option.text(value);
    };
  }

  /** Those that differ from their defaults. */
  static Map<String, String> unusual(Map<String, String> settings) {
    var kept = new LinkedHashMap<>(settings);
    kept.entrySet()
        .removeIf(
            setting -> {
              String key = setting.getKey();
              String usual =
                  key.equals("gamma-a")
                      ? settings.getOrDefault("gamma", "")
                      : DEFAULTS.getOrDefault(key, "");
              boolean isOff =
                  usual.equals("false") && !OptionType.FLAG.parser().apply(setting.getValue());
              // A sweep gives the agent under a name of its own too.
              boolean isRepeated = settings.containsKey(key + "_kind");
              return isOff
                  || isRepeated
                  || UNSTATED.contains(key)
                  || key.endsWith("-hash")
                  || areSame(setting.getValue(), usual);
            });
    return kept;
  }

  /** Whether two texts are one value, as {@code 0.50} and {@code 0.5} are. */
  static boolean areSame(String one, String other) {
    return one.equals(other) || canonical(one).equals(canonical(other));
  }

  private static String canonical(String text) {
    try {
      return new BigDecimal(text.strip()).stripTrailingZeros().toString();
    } catch (NumberFormatException _) {
      return text.replace(" ", "").equals("uniform(0,1)") ? "uniform" : text.replace(" ", "");
    }
  }

  static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
