package org.potentia.internal.format.graphviz;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.Valuations;
import org.potentia.internal.format.csv.ProbabilityColumn;

/** The attributes of a node or an edge, its own and the default ones, by {@link #key}. */
record DotAttributes(Map<String, String> values) {
  static final DotAttributes NONE = new DotAttributes(Map.of());

  private static final String PROBABILITY = "probability";
  private static final Set<String> NO_OUTLINE = Set.of("none", "plain", "plaintext");
  private static final Pattern LABEL_BREAK = Pattern.compile("[\\s:;=()<>]+|,\\s|\\\\n");

  /** Those that may hold a fraction and are no probability: Graphviz's own, and rewards. */
  private static final Pattern NOT_CHANCES =
      Pattern.compile(
          "arrowsize|(pen)?width|.*fontsize|label(angle|distance)|(min)?len|radius|pos|.*lp|.*color"
              + "|_.*draw_|id|key|comment|.*tooltip|.*url|.*href|action|r|rewards?|cost");

  /** The name under which an attribute is kept. */
  static String key(String name) {
    if (name.equals("weight")) {
      return name; // Large graphs have one on most edges.
    }
    if (!Valuations.variable(name).isEmpty()) {
      return name;
    }
    return ProbabilityColumn.HEADINGS.contains(CsvSheet.key(name))
        ? PROBABILITY
        : name.toLowerCase(Locale.ROOT);
  }

  /** These, with the others' values in place of their own. */
  DotAttributes with(DotAttributes others) {
    if (values.isEmpty() || others.values.isEmpty()) {
      return values.isEmpty() ? others : this;
    }
    var changed = new HashMap<>(values);
    changed.putAll(others.values);
    return new DotAttributes(changed);
  }

  /** Empty if it is not set, which is also how Graphviz writes that. */
  String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** As networkx writes it. Graphviz itself has only {@code weight}. */
  String probability() {
    return get(PROBABILITY);
  }

  boolean isInvisible() {
    return get("style").contains("invis");
  }

  /** Whether a node is drawn as a mere dot, or not at all. */
  boolean isHelperNode() {
    boolean unlabelled = values.containsKey("label") && get("label").isBlank();
    return isInvisible()
        || get("shape").equalsIgnoreCase("point")
        || (unlabelled && NO_OUTLINE.contains(get("shape")));
  }

  /** Whether these could make a node a helper, with its other attributes. */
  boolean mayHideNode() {
    return !values.isEmpty() && (isHelperNode() || NO_OUTLINE.contains(get("shape")));
  }

  boolean pointsToHead() {
    return !isDirection("back") && !isDirection("none") && !get("arrowhead").equals("none");
  }

  boolean pointsToTail() {
    return (isDirection("back") || isDirection("both")) && !get("arrowtail").equals("none");
  }

  private boolean isDirection(String direction) {
    return get("dir").equalsIgnoreCase(direction);
  }

  /** An attribute whose value, such as {@code 0.3} or {@code go: 1/2}, may be a probability. */
  Optional<String> possibleChance() {
    return values.keySet().stream()
        .filter(name -> !NOT_CHANCES.matcher(name).matches())
        .filter(
            name ->
                LABEL_BREAK
                    .splitAsStream(get(name))
                    .mapToDouble(Numbers::parseOrNaN)
                    .anyMatch(number -> number > 0 && number < 1))
        .min(Comparator.naturalOrder());
  }
}
