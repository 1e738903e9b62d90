package org.potentia.table;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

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
    return new Table(
        columns,
        new AbstractList<List<@Nullable Object>>() {
          @Override
          public List<@Nullable Object> get(int index) {
            return row.apply(index);
          }

          @Override
          public int size() {
            return size;
          }
        });
  }

  /** A row of cells, of which some may be empty. */
  public static List<@Nullable Object> row(@Nullable Object... cells) {
    return Arrays.<@Nullable Object>asList(cells);
  }

  /** The rows of tables with the same columns, one table after another. */
  public static Table concat(List<Table> parts) {
    List<Table> tables = new ArrayList<>(parts);
    return lazy(
        tables.getFirst().columns,
        tables.stream().mapToInt(table -> table.rows.size()).sum(),
        index -> {
          int part = 0;
          int rest = index;
          while (rest >= tables.get(part).rows.size()) {
            rest -= tables.get(part++).rows.size();
          }
          return tables.get(part).rows.get(rest);
        });
  }

  /** A cell as a number; NaN if it is empty or holds something else. */
  public double number(int row, String column) {
    return cell(row, column) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  public @Nullable Object cell(int row, String column) {
    int index = columns.indexOf(column);
    if (index < 0) {
      throw new IllegalArgumentException("no column '" + column + "' among " + columns);
    }
    return rows.get(row).get(index);
  }
}
