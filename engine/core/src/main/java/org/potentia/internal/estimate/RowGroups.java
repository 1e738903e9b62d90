package org.potentia.internal.estimate;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.core.Sum;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.VariableColumns;
import org.potentia.internal.model.CountingSort;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Variable;
import org.potentia.table.Table;

/**
 * The rows of a table, after {@code --where} and {@code --by}. Each row stands for some
 * <em>members</em>, which are states or choices; without {@code --by}, for one.
 *
 * <p>A job pools its members' sums as it drains a block. Pooling is linear, so that is the same as
 * pooling within each sample, and the intervals allow for the members' correlation.
 */
public final class RowGroups {
  private static final String COUNT = "states";

  private final Model model;
  private final List<Variable> by;

  /** Where each row's members start, and then their count; null if each row has one. */
  private final int @Nullable [] first;

  private final int[] members;

  /** By row, a state that has the row's values. */
  private final int[] states;

  private RowGroups(
      Model model, List<Variable> by, int @Nullable [] first, int[] members, int[] states) {
    this.model = model;
    this.by = by;
    this.first = first;
    this.members = members;
    this.states = states;
  }

  /**
   * Rows whose members are states.
   *
   * @param by the names of variables; none for a row for each state
   * @param where a condition; null for all states
   */
  public static RowGroups ofStates(Model model, List<String> by, @Nullable String where) {
    int[] kept =
        where == null
            ? IntStream.range(0, model.mdp().stateCount()).toArray()
            : states(model, where, "where");
    if (by.isEmpty()) {
      return new RowGroups(model, List.of(), null, kept, kept);
    }
    List<Variable> variables =
        BadInputException.forOption("by", () -> by.stream().map(model::variable).toList());
    int[] sorted = sorted(kept, variables);
    int[] first =
        IntStream.rangeClosed(0, sorted.length)
            .filter(
                i ->
                    i == 0
                        || i == sorted.length
                        || compare(variables, sorted[i - 1], sorted[i]) != 0)
            .toArray();
    int[] states = Arrays.stream(first, 0, first.length - 1).map(i -> sorted[i]).toArray();
    return new RowGroups(model, variables, first, sorted, states);
  }

  /** A row for each of these states, in this order. */
  public static RowGroups ofStates(Model model, int[] states) {
    return new RowGroups(model, List.of(), null, states, states);
  }

  /** The states that an option's condition picks, of which there must be some. */
  public static int[] states(Model model, String condition, String key) {
    int[] states = BadInputException.forOption(key, () -> model.states(condition));
    require(states.length > 0, "no state meets --" + key + " '" + condition + "'; loosen it", key);
    return states;
  }

  /** A radix sort, by the first variable's value and then by the next one's. */
  private static int[] sorted(int[] states, List<Variable> variables) {
    int[] sorted = states;
    for (Variable variable : variables.reversed()) {
      sorted = CountingSort.sorted(sorted, variable::index);
    }
    return sorted;
  }

  /** Orders two states by the first variable in which they differ. */
  public static int compare(List<Variable> variables, int one, int other) {
    int order = 0;
    for (int v = 0; order == 0 && v < variables.size(); v++) {
      order = variables.get(v).index(one) - variables.get(v).index(other);
    }
    return order;
  }

  /**
   * Splits each row of states into one for each action that any of them has. Members are choices.
   */
  public RowGroups byAction() {
    Mdp mdp = model.mdp();
    var starts = IntArrayList.of(0);
    var choices = new IntArrayList();
    var owners = new IntArrayList();
    for (int row = 0; row < size(); row++) {
      if (first == null) {
        for (int c = mdp.firstChoice(states[row]); c < mdp.endChoice(states[row]); c++) {
          choices.add(c);
          owners.add(states[row]);
        }
        continue;
      }
      var byName = new LinkedHashMap<String, IntArrayList>();
      for (int i = start(row); i < start(row + 1); i++) {
        for (int c = mdp.firstChoice(members[i]); c < mdp.endChoice(members[i]); c++) {
          byName.computeIfAbsent(mdp.actionName(c), _ -> new IntArrayList()).add(c);
        }
      }
      for (IntArrayList alike : byName.values()) {
        choices.addAll(alike);
        starts.add(choices.size());
        owners.add(states[row]);
      }
    }
    return new RowGroups(
        model,
        by,
        first == null ? null : starts.toIntArray(),
        choices.toIntArray(),
        owners.toIntArray());
  }

  public int size() {
    return states.length;
  }

  /** The name for the row's {@code state} cell, which {@code --by} replaces. */
  public String state(int row) {
    return model.mdp().stateName(states[row]);
  }

  /** The row's action, where the members are choices. */
  public String action(int row) {
    return model.mdp().actionName(members[start(row)]);
  }

  public Model model() {
    return model;
  }

  public IntStream members(int row) {
    return Arrays.stream(members, start(row), start(row + 1));
  }

  /** Whether all of the row's members pass a test. */
  public boolean all(int row, IntPredicate test) {
    int i = start(row);
    while (i < start(row + 1) && test.test(members[i])) {
      i++;
    }
    return i == start(row + 1);
  }

  /** Writes each row's mean from {@code byRow[to]} on, of members' numbers from {@code from} on. */
  public void mean(double[] byMember, int from, double[] byRow, int to) {
    sum(byMember, from, byRow, to);
    for (int row = 0; first != null && row < size(); row++) {
      byRow[to + row] /= count(row);
    }
  }

  /** Pools runs of numbers by member, {@code stride} apart, into as many runs by row. */
  public void means(double[] byMember, int stride, double[] byRow) {
    for (int run = 0; run < byMember.length / stride; run++) {
      mean(byMember, run * stride, byRow, run * size());
    }
  }

  /** Whether the rows are simply the first so many members. */
  public boolean areAll(int count) {
    return first == null && size() == count;
  }

  /** Like {@link #mean}, for sums. They are compensated, so a large group adds no rounding. */
  public void sum(double[] byMember, int from, double[] byRow, int to) {
    for (int row = 0; row < size(); row++) {
      if (first == null) {
        byRow[to + row] = byMember[from + members[row]];
      } else {
        Sum sum = Sum.create();
        for (int i = first[row]; i < first[row + 1]; i++) {
          sum.add(byMember[from + members[i]]);
        }
        byRow[to + row] = sum.getAsDouble();
      }
    }
  }

  /** How many members the row has. */
  public int count(int row) {
    return start(row + 1) - start(row);
  }

  private int start(int row) {
    return first == null ? row : first[row];
  }

  /**
   * The table of these rows, with the variables' columns.
   *
   * @param columns the first of which is {@code state}
   */
  public Table table(List<String> columns, IntFunction<List<@Nullable Object>> cells) {
    if (by.isEmpty()) {
      return VariableColumns.append(Table.lazy(columns, size(), cells), model, row -> states[row]);
    }
    var others = new ArrayList<>(columns.subList(1, columns.size()));
    others.add(COUNT);
    var keys = new VariableColumns(by, columns);
    var header = new ArrayList<>(keys.names());
    header.addAll(others);
    return Table.lazy(
        header,
        size(),
        row -> {
          List<@Nullable Object> line = keys.cells(states[row]);
          line.addAll(cells.apply(row).subList(1, columns.size()));
          line.add(count(row));
          return line;
        });
  }
}
