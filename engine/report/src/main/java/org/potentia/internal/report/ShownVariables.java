package org.potentia.internal.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.potentia.internal.format.TableHeader;
import org.potentia.internal.format.VariableColumns;
import org.potentia.table.Table;

/** Finds the variables' columns in a table, where a name that was taken has a prefix. */
final class ShownVariables {
  private static final Pattern PREFIXES = Pattern.compile("^(" + VariableColumns.PREFIX + ")+");

  private ShownVariables() {}

  /** The column of each variable that a job's rows have, by its name. */
  static Map<String, String> columns(Jobs.Job job, Kind kind) {
    if (!kind.keys().contains("state")) {
      return Map.of();
    }
    Table table = job.rows();
    String by = job.settings().getOrDefault("by", "");
    List<String> variables =
        by.isEmpty()
            ? job.scene().variables()
            : Stream.of(by.split(",", -1)).map(String::strip).toList();
    List<String> prefixed =
        table.columns().stream()
            .filter(column -> !stem(column).equals(column) && Rows.isFilled(table, column))
            .toList();
    // A name was taken if all the variables that could have had it have a prefix.
    List<String> taken =
        variables.stream()
            .map(ShownVariables::stem)
            .filter(stem -> count(prefixed, stem) >= count(variables, stem) || isOwn(table, stem))
            .toList();
    List<String> names =
        new TableHeader(variables, 0, variables, List.of()).avoiding(taken).columns();
    var columns = new LinkedHashMap<String, String>();
    for (int v = 0; v < names.size(); v++) {
      if (Rows.isFilled(table, names.get(v))) {
        columns.put(variables.get(v), names.get(v));
      }
    }
    return columns;
  }

  private static String stem(String name) {
    return PREFIXES.matcher(name).replaceFirst("");
  }

  private static long count(List<String> names, String stem) {
    return names.stream().filter(name -> stem(name).equals(stem)).count();
  }

  /** A program may not say that its table is by some variables, and the others have no column. */
  private static boolean isOwn(Table table, String column) {
    return List.of("gamma", "samples").contains(column) || table.columns().contains(column + "_se");
  }
}
