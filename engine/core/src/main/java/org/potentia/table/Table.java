package org.potentia.table;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.table.ColumnRows;
import org.potentia.internal.table.LazyList;

/**
 * Named columns and rows of cells. A cell is a string, a number, a boolean, or null when empty.
 *
 * @param columns the header
 * @param rows each as long as the header
 */
public record Table(List<String> columns, List<List<@Nullable Object>> rows) {
  /** A table whose rows are made when read, so that a million of them take no memory. */
  public static Table lazy(
      List<String> columns, int size, IntFunction<List<@Nullable Object>> row) {
    return new Table(columns, new LazyList<>(size, row));
  }

  /** A row of cells, of which some may be empty. */
  public static List<@Nullable Object> row(@Nullable Object... cells) {
    return Arrays.<@Nullable Object>asList(cells);
  }

  /** The rows of tables with the same columns, one table after another. */
  public static Table concat(List<Table> parts) {
    List<Table> filled = parts.stream().filter(part -> !part.rows.isEmpty()).toList();
    int[] first = new int[filled.size() + 1];
    for (int i = 0; i < filled.size(); i++) {
      first[i + 1] = first[i] + filled.get(i).rows.size();
    }
    return lazy(
        parts.getFirst().columns,
        first[filled.size()],
        index -> {
          int found = Arrays.binarySearch(first, index);
          int part = found >= 0 ? found : -found - 2;
          return filled.get(part).rows.get(index - first[part]);
        });
  }

  /** The rows from one index up to another. */
  public Table slice(int from, int to) {
    return new Table(columns, rows.subList(from, to));
  }

  /** The table in parts: a new one starts wherever a cell of these columns changes. */
  public List<Table> runs(List<String> keys) {
    List<Table> runs = new ArrayList<>();
    List<List<@Nullable Object>> keyed = select(keys).rows;
    int start = 0;
    while (start < rows.size()) {
      List<@Nullable Object> key = keyed.get(start);
      int end = start + 1;
      while (end < rows.size() && keyed.get(end).equals(key)) {
        end++;
      }
      runs.add(slice(start, end));
      start = end;
    }
    return runs;
  }

  /**
   * The rows' indices, from the highest number in a column to the lowest. Ties keep their order.
   */
  public List<Integer> ranked(String column) {
    double[] negated = Arrays.stream(numbers(column)).map(number -> -number).toArray();
    int[] order = IntStream.range(0, negated.length).toArray();
    DoubleArrays.radixSortIndirect(order, negated, true);
    return IntList.of(order);
  }

  /** Only these columns, in this order. */
  public Table select(List<String> kept) {
    int[] indices = kept.stream().mapToInt(this::index).toArray();
    return lazy(
        kept,
        rows.size(),
        index -> {
          List<@Nullable Object> row = rows.get(index);
          return new LazyList<@Nullable Object>(indices.length, i -> row.get(indices[i]));
        });
  }

  /** A whole column, as {@link #number} gives its cells. */
  public double[] numbers(String column) {
    return ColumnRows.numbers(rows, index(column));
  }

  /** A whole column, as {@link #cell} gives its cells. */
  public @Nullable Object[] cells(String column) {
    return ColumnRows.cells(rows, index(column)).toArray();
  }

  /** A whole column as text, made when read. */
  public List<String> texts(String column) {
    List<@Nullable Object> cells = ColumnRows.cells(rows, index(column));
    return new LazyList<>(rows.size(), row -> String.valueOf(cells.get(row)));
  }

  /** A cell as a number; NaN if it is empty or holds something else. */
  public double number(int row, String column) {
    return ColumnRows.asNumber(cell(row, column));
  }

  public @Nullable Object cell(int row, String column) {
    return rows.get(row).get(index(column));
  }

  private int index(String column) {
    int index = columns.indexOf(column);
    if (index < 0) {
      throw new IllegalArgumentException("no column '" + column + "' among " + columns);
    }
    return index;
  }
}
