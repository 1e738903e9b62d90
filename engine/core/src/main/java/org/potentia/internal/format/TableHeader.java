package org.potentia.internal.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/**
 * A table's columns, and which of them are variables'.
 *
 * @param first where the variables' columns start
 * @param variables their names, which may lack a prefix that the columns have
 * @param numeric by variable, whether all its values are whole numbers
 */
public record TableHeader(
    List<String> columns, int first, List<String> variables, List<Boolean> numeric) {
  /** A table has the variables of {@code --by} first; or else all of them last, or none. */
  public static TableHeader of(List<String> columns, Model model, List<String> by) {
    boolean appended = columns.getFirst().equals("state") && VariableColumns.areShown(model);
    List<Variable> shown = appended ? model.variables() : by.stream().map(model::variable).toList();
    var header =
        new TableHeader(
            columns,
            appended ? columns.size() - shown.size() : 0,
            shown.stream().map(Variable::name).toList(),
            shown.stream().map(Variable::isNumeric).toList());
    return header.first >= 0 && header.avoiding(List.of()).equals(header)
        ? header
        : new TableHeader(columns, 0, List.of(), List.of());
  }

  /** The columns that are no variable's. */
  public List<String> others() {
    var others = new ArrayList<>(columns);
    others.subList(first, first + variables.size()).clear();
    return others;
  }

  /** The columns of the variables whose values are text, even where one looks like a number. */
  public List<String> texts() {
    return IntStream.range(0, variables.size())
        .filter(v -> !numeric.get(v))
        .mapToObj(v -> columns.get(first + v))
        .toList();
  }

  /** The same header, in which no variable's column has one of these names either. */
  public TableHeader avoiding(Collection<String> names) {
    List<String> renamed = others();
    var taken = new ArrayList<>(names);
    taken.addAll(renamed);
    renamed.addAll(first, VariableColumns.names(variables, taken));
    return new TableHeader(renamed, first, variables, numeric);
  }
}
