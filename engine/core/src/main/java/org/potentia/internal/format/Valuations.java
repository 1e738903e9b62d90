package org.potentia.internal.format;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Numbering;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/** Collects the values that a file gives its states' variables. */
public final class Valuations {
  private static final int NO_VALUE = -1;

  private static final class Column {
    final Numbering values = new Numbering();
    final IntArrayList indices = new IntArrayList();
    boolean conflicting;
  }

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final List<String> dropped = new ArrayList<>();
  private int firstState = -1;

  /** Only the first state can bring new variables, since each must have a value at every state. */
  public void put(int state, String variable, String value) {
    firstState = firstState < 0 ? state : firstState;
    Column column =
        state == firstState
            ? columns.computeIfAbsent(variable, _ -> new Column())
            : columns.get(variable);
    if (column == null || value.isEmpty()) {
      return;
    }
    while (column.indices.size() <= state) {
      column.indices.add(NO_VALUE);
    }
    int index = column.values.number(value);
    int earlier = column.indices.set(state, index);
    column.conflicting |= earlier != NO_VALUE && earlier != index;
  }

  /**
   * The model with those variables of which every state has one value.
   *
   * @param numberAsPut the number under which each of its states was put
   */
  public Model addTo(Model model, IntUnaryOperator numberAsPut) {
    if (columns.isEmpty()) {
      return model;
    }
    int[] asPut = new int[model.mdp().stateCount()];
    Arrays.setAll(asPut, numberAsPut);
    var variables = new ArrayList<Variable>();
    columns.forEach(
        (name, column) -> {
          IntArrayList given = column.indices;
          int[] indices =
              Arrays.stream(asPut)
                  .map(s -> s < given.size() ? given.getInt(s) : NO_VALUE)
                  .toArray();
          if (column.conflicting || Arrays.stream(indices).anyMatch(i -> i == NO_VALUE)) {
            dropped.add(name);
          } else {
            variables.add(Variable.of(name, column.values.names, indices));
          }
        });
    return variables.isEmpty() ? model : model.withVariables(variables);
  }

  /** The model with a note on what {@link #addTo} left out, if anything. */
  public Model noted(Model model) {
    return dropped.isEmpty()
        ? model
        : model.withNote(
            "these are not variables, since some state has no value or several: "
                + Messages.some(dropped));
  }

  /**
   * The variable that a CSV column or Graphviz attribute such as {@code var_x} stands for; empty if
   * none.
   */
  public static String variable(String heading) {
    String prefix = VariableColumns.PREFIX;
    return heading.regionMatches(true, 0, prefix, 0, prefix.length())
        ? heading.substring(prefix.length())
        : "";
  }
}
