package org.potentia.model;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.internal.model.Numbering;

/** Finds the variables that names such as {@code agent=(1,2) key=held} spell out. */
final class NamedVariables {
  /** A variable's name, with what parts it from the value before. */
  private static final Pattern KEY =
      Pattern.compile("(?:^|(?<![ ,;])[ ,;]++)([\\p{L}_][\\p{L}\\p{N}_.]*+)=");

  private NamedVariables() {}

  /** None, unless every name has the first one's variables, in its order, or is a grid's cell. */
  static List<Variable> of(List<String> names) {
    if (names.stream()
        .allMatch(name -> name.contains(", ") && Variable.coordinates(name) != null)) {
      List<String> cells = names.stream().map(name -> name.replace(" ", "")).toList();
      return List.of(Variable.of("agent", cells, IntStream.range(0, cells.size()).toArray()));
    }
    List<MatchResult> keys = KEY.matcher(names.getFirst()).results().toList();
    if (keys.isEmpty() || keys.stream().map(key -> key.group(1)).distinct().count() < keys.size()) {
      return List.of();
    }
    List<String> marks = keys.stream().map(MatchResult::group).toList();
    List<Numbering> values = marks.stream().map(_ -> new Numbering()).toList();
    int[][] indices = new int[marks.size()][names.size()];
    for (int state = 0; state < names.size(); state++) {
      String name = names.get(state);
      if (!name.startsWith(marks.getFirst())) {
        return List.of();
      }
      for (int v = 0, end = 0; v < marks.size(); v++) {
        int start = end + marks.get(v).length();
        end = v + 1 < marks.size() ? name.indexOf(marks.get(v + 1), start) : name.length();
        if (end <= start || name.indexOf('=', start, end) >= 0) {
          return List.of();
        }
        indices[v][state] = values.get(v).number(name.substring(start, end));
      }
    }
    return IntStream.range(0, keys.size())
        .mapToObj(v -> Variable.of(keys.get(v).group(1), values.get(v).names(), indices[v]))
        .toList();
  }
}
