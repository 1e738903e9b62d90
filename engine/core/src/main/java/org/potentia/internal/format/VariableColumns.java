package org.potentia.internal.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Model;
import org.potentia.model.Variable;
import org.potentia.table.Table;

/** The columns that some variables have in a table. */
public final class VariableColumns {
  /** What a variable's column starts with if another column has its name. */
  public static final String PREFIX = "var_";

  private final List<Variable> variables;
  private final List<String> names;
  private final List<List<?>> values = new ArrayList<>();

  /** For a table that has these other columns. */
  public VariableColumns(List<Variable> variables, Collection<String> others) {
    this.variables = variables;
    names = names(variables.stream().map(Variable::name).toList(), others);
    for (Variable variable : variables) {
      values.add(
          variable.isNumeric()
              ? variable.values().stream().map(Long::valueOf).toList()
              : variable.values());
    }
  }

  /**
   * The table, with a last column for each variable. A plain grid's names say all there is.
   *
   * @param stateOfRow -1 for a row that is no one state's
   */
  public static Table append(Table table, Model model, IntUnaryOperator stateOfRow) {
    if (!areShown(model)) {
      return table;
    }
    var added = new VariableColumns(model.variables(), table.columns());
    var header = new ArrayList<>(table.columns());
    header.addAll(added.names);
    return Table.lazy(
        header,
        table.rows().size(),
        row -> {
          List<@Nullable Object> line = new ArrayList<>(table.rows().get(row));
          line.addAll(added.cells(stateOfRow.applyAsInt(row)));
          return line;
        });
  }

  /** The columns of the variables with these names, beside some others. */
  static List<String> names(List<String> variables, Collection<String> others) {
    var taken = new HashSet<>(others);
    taken.addAll(List.of("state", "states"));
    var names = new ArrayList<String>();
    for (String variable : variables) {
      String name = variable;
      while (!taken.add(name)) {
        name = PREFIX + name;
      }
      names.add(name);
    }
    return names;
  }

  public List<String> names() {
    return names;
  }

  /** A new list of the state's values; all empty for -1. */
  public List<@Nullable Object> cells(int state) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (int v = 0; v < variables.size(); v++) {
      cells.add(state < 0 ? null : values.get(v).get(variables.get(v).index(state)));
    }
    return cells;
  }

  /**
   * Whether the model has variables, and more than the cells by which a grid's states are named.
   */
  public static boolean areShown(Model model) {
    boolean cells = Variable.coordinates(model.mdp().stateName(0)) != null;
    return !(cells && model.namesGiveVariables()) && !model.variables().isEmpty();
  }
}
