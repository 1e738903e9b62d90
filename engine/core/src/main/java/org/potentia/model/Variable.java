package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.CountingSort;

/** Something that every state of a model has a value of, such as {@code key}. Immutable. */
public final class Variable implements Serializable {
  private static final Pattern CELL = Pattern.compile("\\((\\d{1,9}), ?(\\d{1,9})\\)");
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");

  private final String name;
  private final List<String> values;
  private final int[] indexByState;

  /** Made for the first condition, since a file may have one for each value. */
  private transient volatile @Nullable Map<String, IntList> statesByValue;

  private Variable(String name, List<String> values, int[] indexByState) {
    this.name = name;
    this.values = values;
    this.indexByState = indexByState;
  }

  /**
   * A variable whose {@link #values} are those of the given ones that some state has.
   *
   * @param values distinct
   * @param indexByState each state's value, as an index into {@code values}; not kept
   */
  public static Variable of(String name, List<String> values, int[] indexByState) {
    boolean[] seen = new boolean[values.size()];
    var used = new IntArrayList();
    for (int index : indexByState) {
      if (!seen[index]) {
        seen[index] = true;
        used.add(index);
      }
    }
    long[] ranks = values.stream().mapToLong(Variable::rank).toArray();
    List<Integer> order =
        used.intStream().boxed().sorted(Comparator.comparingLong(i -> ranks[i])).toList();
    int[] place = new int[values.size()];
    IntStream.range(0, order.size()).forEach(i -> place[order.get(i)] = i);
    return new Variable(
        name,
        order.stream().map(values::get).toList(),
        Arrays.stream(indexByState).map(index -> place[index]).toArray());
  }

  private static long rank(String value) {
    int[] cell = coordinates(value);
    if (cell != null) {
      return (long) cell[0] << 32 | cell[1];
    }
    return WHOLE.matcher(value).matches() ? Long.parseLong(value) : Long.MAX_VALUE;
  }

  /** The value that stands for a cell, such as {@code (1,2)}. */
  public static String cell(int row, int column) {
    return "(" + row + "," + column + ")";
  }

  /** The row and column of a value that is a cell, or else null. */
  public static int @Nullable [] coordinates(String value) {
    Matcher cell = CELL.matcher(value);
    return cell.matches()
        ? new int[] {Integer.parseInt(cell.group(1)), Integer.parseInt(cell.group(2))}
        : null;
  }

  public String name() {
    return name;
  }

  /**
   * Cells in reading order, or whole numbers ascending; then words, as the states first have them.
   */
  public List<String> values() {
    return values;
  }

  /** The state's value, as an index into {@link #values}. */
  public int index(int state) {
    return indexByState[state];
  }

  public String value(int state) {
    return values.get(indexByState[state]);
  }

  /** Whether every value is a whole number. Tables then hold them as numbers. */
  public boolean isNumeric() {
    return values.stream().allMatch(value -> WHOLE.matcher(value).matches());
  }

  /** The states with this value, ascending; null if it is none of the {@link #values}. */
  @Nullable IntList states(String value) {
    Map<String, IntList> known = statesByValue;
    if (known == null) {
      var sort = new CountingSort(values.size(), indexByState.length, this::index);
      IntList members = IntList.of(sort.members);
      known = new HashMap<>();
      for (int i = 0; i < values.size(); i++) {
        known.put(values.get(i), members.subList(sort.first[i], sort.first[i + 1]));
      }
      statesByValue = known;
    }
    return known.get(value);
  }

  int stateCount() {
    return indexByState.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Variable that
        && name.equals(that.name)
        && values.equals(that.values)
        && Arrays.equals(indexByState, that.indexByState);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, values, Arrays.hashCode(indexByState));
  }

  @Override
  public String toString() {
    return name;
  }
}
