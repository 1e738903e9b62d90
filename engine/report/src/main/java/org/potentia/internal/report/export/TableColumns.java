package org.potentia.internal.report.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.report.chart.Packed;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.ColumnRows;
import org.potentia.table.Table;

/** A table's columns as the page's {@code table.js} reads them. */
final class TableColumns {
  /**
   * A number that is typed, such as a discount, has fewer characters than one that is estimated.
   */
  private static final int TYPED_LENGTH = 13;

  private static final int MOST_TYPED = 10_000;

  private TableColumns() {}

  /** Estimates are rounded numbers. Other cells are indices into their distinct texts. */
  static Map<String, Object> packed(Table table, String column) {
    List<@Nullable Object> cells = ColumnRows.cells(table.rows(), table.columns().indexOf(column));
    double[] numbers = table.numbers(column);
    boolean numeric = true;
    for (int row = 0; numeric && row < numbers.length; row++) {
      numeric =
          !Double.isNaN(numbers[row]) || cells.get(row) == null || cells.get(row) instanceof Number;
    }
    var packed = new TreeMap<String, Object>(Map.of("name", column));
    if (numeric && areEstimates(cells)) {
      packed.put("numbers", Packed.numbers(numbers, AlignedText.rounding(column)));
      return packed;
    }
    packed.put("numeric", numeric);
    putTexts(cells, packed);
    return packed;
  }

  private static void putTexts(List<@Nullable Object> cells, Map<String, Object> packed) {
    var numbering = new HashMap<Object, Integer>();
    List<Object> distinct = new ArrayList<>();
    int[] indices = new int[cells.size()];
    for (int row = 0; row < indices.length; row++) {
      Object cell = Objects.requireNonNullElse(cells.get(row), "");
      if (row > 0 && cell.equals(distinct.get(indices[row - 1]))) {
        indices[row] = indices[row - 1];
        continue;
      }
      indices[row] = numbering.computeIfAbsent(cell, _ -> distinct.size());
      if (indices[row] == distinct.size()) {
        distinct.add(cell);
      }
    }
    packed.put("texts", distinct.stream().map(Object::toString).toList());
    packed.put("indices", Packed.wholes(indices.length, row -> indices[row]));
  }

  /** Estimates are seldom short, so the search soon ends if there are any. */
  private static boolean areEstimates(List<@Nullable Object> cells) {
    Set<Double> typed = new HashSet<>();
    for (int row = 0; row < cells.size(); row++) {
      if (cells.get(row) instanceof Double number
          && typed.add(number)
          && (typed.size() == MOST_TYPED || number.toString().length() > TYPED_LENGTH)) {
        return true;
      }
    }
    return false;
  }
}
