package org.potentia.internal.report;

import static org.potentia.model.BadInputException.require;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.report.chart.Range;
import org.potentia.internal.run.OptionType;
import org.potentia.model.BadInputException;

/** The options of {@code report}, by their keys. */
public final class ReportOptions {
  private static final List<String> KEYS =
      List.of("pictures", "overwrite", "states", "at", "range", "difference");
  private static final int USUAL_PICTURES = 6;
  private static final int MOST_LISTED = 12;
  private static final String SHARED = "shared";

  private final Map<String, List<String>> given = new HashMap<>();

  /** A value is text as on the command line, or a number, list or map that stands for it. */
  public ReportOptions(Map<String, ?> options) {
    options.forEach(
        (key, value) -> {
          if (!KEYS.contains(key)) {
            throw new BadInputException(
                    "unknown option '%s'%s; the options here are %s"
                        .formatted(key, Spelling.hint(key, KEYS), String.join(", ", KEYS)))
                .about(key);
          }
          if (value != null) {
            given.put(key, texts(value));
          }
        });
    require(
        pictures(Map.of()) >= 0,
        "--pictures " + pictures(Map.of()) + ": give 0 or more",
        "pictures");
  }

  private static List<String> texts(Object value) {
    return switch (value) {
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(entry -> entry.getKey() + "=" + String.join(",", texts(entry.getValue())))
              .toList();
      case Collection<?> items -> items.stream().map(String::valueOf).toList();
      default -> List.of(value.toString());
    };
  }

  private List<String> all(String key) {
    return given.getOrDefault(key, List.of());
  }

  public boolean overwrite() {
    return BadInputException.forOption(
        "overwrite", () -> all("overwrite").stream().anyMatch(OptionType.FLAG.parser()::apply));
  }

  public boolean savesPictures() {
    return pictures(Map.of()) > 0;
  }

  /** The most views of a figure to save. By default there is room for all that {@code at} names. */
  int pictures(Map<String, List<String>> at) {
    double named = at.values().stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    return BadInputException.forOption(
        "pictures",
        () ->
            all("pictures").stream()
                .map(OptionType.INT.parser())
                .findFirst()
                .orElse(Math.max(USUAL_PICTURES, (int) named)));
  }

  StateChoice states() {
    return new StateChoice(all("states"));
  }

  boolean sharesRange() {
    return all("range").stream().anyMatch(SHARED::equalsIgnoreCase);
  }

  /** The range that is given by its ends. */
  Optional<Range> range() {
    if (all("range").isEmpty() || sharesRange()) {
      return Optional.empty();
    }
    String text = String.join(":", all("range"));
    String[] ends = text.split(":", -1);
    return BadInputException.forOption(
        "range",
        () -> {
          require(
              ends.length == 2,
              "'" + text + "' is no range; give shared, or LOW:HIGH such as 0.5:0.9");
          var range =
              new Range(
                  OptionType.REAL.parser().apply(ends[0]), OptionType.REAL.parser().apply(ends[1]));
          require(
              range.width() > 0 && Double.isFinite(range.width()),
              "'" + text + "' is empty or endless; give a finite LOW below HIGH");
          return Optional.of(range);
        });
  }

  /** The values that are named for some sliders or variables, as these spell them. */
  Map<String, List<String>> at(Map<String, List<String>> choices) {
    var at = new LinkedHashMap<String, List<String>>();
    for (String text : all("at")) {
      Map.Entry<String, List<String>> named =
          BadInputException.forOption("at", () -> named(text, choices));
      List<String> values = at.computeIfAbsent(named.getKey(), _ -> new ArrayList<>());
      named.getValue().stream().filter(value -> !values.contains(value)).forEach(values::add);
    }
    return at;
  }

  Optional<Differences> difference(Map<String, List<String>> choices) {
    return BadInputException.forOption(
        "difference",
        () -> {
          require(all("difference").size() <= 1, "a report has one difference; give one");
          return all("difference").stream()
              .findFirst()
              .map(
                  text -> {
                    Map.Entry<String, List<String>> named = named(text, choices);
                    List<String> sides = named.getValue();
                    require(
                        sides.size() == 2 && !sides.getFirst().equals(sides.getLast()),
                        "'"
                            + text
                            + "' needs two values, as in gamma=0.9,0.5 for the first less the second");
                    return new Differences(named.getKey(), sides.getFirst(), sides.getLast());
                  });
        });
  }

  /** Reads {@code KEY=VALUE,VALUE}, in which a value may hold commas of its own. */
  private static Map.Entry<String, List<String>> named(
      String text, Map<String, List<String>> choices) {
    String[] sides = text.split("=", 2);
    require(sides.length == 2, "'" + text + "' needs a name and its values, as in gamma=0.9,0.5");
    String key = sides[0].strip();
    List<String> known = choices.get(key);
    if (known == null) {
      List<String> keys = List.copyOf(choices.keySet());
      throw new BadInputException(
          "no setting or variable '%s' varies in these results%s; %s"
              .formatted(
                  key,
                  Spelling.hint(key, keys),
                  keys.isEmpty() ? "none does" : "those that do are " + String.join(", ", keys)));
    }
    List<String> parts = List.of(sides[1].split(",", -1));
    List<String> values = new ArrayList<>();
    int start = 0;
    while (start < parts.size()) {
      Optional<String> value = Optional.empty();
      int end = parts.size() + 1;
      while (value.isEmpty() && --end > start) {
        value = find(String.join(",", parts.subList(start, end)), known);
      }
      if (value.isEmpty()) {
        throw new BadInputException(
            "%s is never '%s' here; it is %s%s"
                .formatted(
                    key,
                    String.join(",", parts.subList(start, parts.size())),
                    known.stream().limit(MOST_LISTED).collect(Collectors.joining(" or ")),
                    known.size() > MOST_LISTED ? " or …" : ""));
      }
      values.add(value.get());
      start = end;
    }
    return Map.entry(key, values);
  }

  /** A file may be named without its folders. */
  private static Optional<String> find(String typed, List<String> known) {
    return known.stream()
        .filter(value -> SettingTexts.areSame(typed, value))
        .findFirst()
        .or(
            () ->
                known.stream()
                    .filter(
                        value ->
                            !value.matches("[\\d./]+")
                                && SettingTexts.fileName(value).equals(typed.strip()))
                    .findFirst());
  }
}
