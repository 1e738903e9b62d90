package org.potentia.internal.table;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/** Rows that are kept by column, so that a million of them make no objects to read a column. */
public final class ColumnRows extends AbstractList<List<@Nullable Object>> {
  private final List<Column> columns;
  private final int size;

  /** A row's index in the columns. */
  private final IntUnaryOperator place;

  ColumnRows(List<Column> columns) {
    this(columns, columns.isEmpty() ? 0 : columns.getFirst().size(), row -> row);
  }

  private ColumnRows(List<Column> columns, int size, IntUnaryOperator place) {
    this.columns = columns;
    this.size = size;
    this.place = place;
  }

  /** Keeps the arrays. */
  public static ColumnRows of(double[]... columns) {
    return new ColumnRows(
        Arrays.stream(columns).map(DoubleArrayList::wrap).map(Column::new).toList());
  }

  /** A copy that any thread may read. A lazy table's rows are made once, by the calling thread. */
  public static Table copyOf(Table table) {
    List<Column> columns = table.columns().stream().map(_ -> new Column()).toList();
    for (List<@Nullable Object> row : table.rows()) {
      for (int i = 0; i < columns.size(); i++) {
        Object cell = row.get(i);
        if (cell instanceof Double real) {
          columns.get(i).addReal(real);
        } else {
          columns.get(i).add(cell);
        }
      }
    }
    return new Table(table.columns(), new ColumnRows(columns));
  }

  /** The rows at these indices, which stay by column if they are. */
  public static List<List<@Nullable Object>> select(List<List<@Nullable Object>> rows, int[] kept) {
    return rows instanceof ColumnRows all
        ? new ColumnRows(all.columns, kept.length, row -> all.place.applyAsInt(kept[row]))
        : new LazyList<>(kept.length, row -> rows.get(kept[row]));
  }

  /** A column of any rows, read when asked for. */
  public static List<@Nullable Object> cells(List<List<@Nullable Object>> rows, int column) {
    if (rows instanceof ColumnRows all) {
      Column cells = all.columns.get(column);
      return new LazyList<@Nullable Object>(all.size, row -> cells.get(all.place(row)));
    }
    return new LazyList<@Nullable Object>(rows.size(), row -> rows.get(row).get(column));
  }

  /** A column of any rows, with NaN for a cell that is no number. */
  public static double[] numbers(List<List<@Nullable Object>> rows, int column) {
    double[] numbers = new double[rows.size()];
    if (rows instanceof ColumnRows all) {
      Column cells = all.columns.get(column);
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = cells.number(all.place.applyAsInt(row));
      }
    } else {
      Arrays.setAll(numbers, row -> asNumber(rows.get(row).get(column)));
    }
    return numbers;
  }

  /** NaN for a cell that is empty or holds something else. */
  public static double asNumber(@Nullable Object cell) {
    return cell instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private int place(int row) {
    return place.applyAsInt(Objects.checkIndex(row, size));
  }

  @Override
  public List<@Nullable Object> get(int row) {
    int at = place(row);
    return new LazyList<@Nullable Object>(columns.size(), column -> columns.get(column).get(at));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public ColumnRows subList(int from, int to) {
    Objects.checkFromToIndex(from, to, size);
    return to - from == size
        ? this
        : new ColumnRows(columns, to - from, row -> place.applyAsInt(from + row));
  }
}
