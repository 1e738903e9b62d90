package org.potentia.internal.python;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.table.JsonText;
import org.potentia.table.Table;

/** A table's column, in a form that crosses whole: an array of doubles, or else JSON. */
public final class Column {
  private final String name;
  private final double[] numbers;

  /** The cells that are not doubles, once there is one. */
  private @Nullable Object @Nullable [] others;

  private Column(String name, int rows) {
    this.name = name;
    this.numbers = new double[rows];
  }

  /** Reads each row once, since a lazy table makes it anew each time. */
  static List<Column> of(Table table) {
    int rows = table.rows().size();
    List<Column> columns = table.columns().stream().map(name -> new Column(name, rows)).toList();
    for (int row = 0; row < rows; row++) {
      List<@Nullable Object> cells = table.rows().get(row);
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).set(row, cells.get(i));
      }
    }
    return columns;
  }

  private void set(int row, @Nullable Object cell) {
    numbers[row] = cell instanceof Number number ? number.doubleValue() : Double.NaN;
    if (cell != null && !(cell instanceof Double)) {
      if (others == null) {
        others = new Object[numbers.length];
      }
      others[row] = cell;
    }
  }

  /** For a column from CSV: makes booleans of its cells, if all are the text of one. */
  void readBooleans() {
    @Nullable Object[] cells = others;
    if (cells != null
        && Arrays.stream(cells).allMatch(c -> c == null || c.equals("true") || c.equals("false"))) {
      for (int row = 0; row < cells.length; row++) {
        if (cells[row] instanceof String text) {
          cells[row] = Boolean.valueOf(text);
        }
      }
    }
  }

  public String name() {
    return name;
  }

  /** Whether {@link #numbers} has it: no cell is text or a boolean, and not all are integers. */
  public boolean isReal() {
    if (others == null) {
      return true;
    }
    boolean real = false;
    for (int row = 0; row < numbers.length; row++) {
      if (others[row] != null && !(others[row] instanceof Number)) {
        return false;
      }
      real |= others[row] == null && !Double.isNaN(numbers[row]);
    }
    return real;
  }

  /** With NaN for an empty cell. */
  public double[] numbers() {
    return numbers;
  }

  /** The cells of a column that is not real, with null for an empty one. */
  public String json() {
    @Nullable Object[] cells = Objects.requireNonNull(others).clone();
    for (int row = 0; row < cells.length; row++) {
      if (cells[row] == null && !Double.isNaN(numbers[row])) {
        cells[row] = numbers[row];
      }
    }
    return JsonText.line(Arrays.asList(cells)).text();
  }
}
