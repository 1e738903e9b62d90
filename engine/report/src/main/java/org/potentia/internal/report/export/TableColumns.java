package org.potentia.internal.report.export;

import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.report.chart.Packed;
import org.potentia.table.Table;

/** A table's columns as the page's {@code table.js} reads them. */
final class TableColumns {
  /**
   * A number that is typed, such as a discount, has fewer characters than one that is estimated.
   */
  private static final int TYPED_LENGTH = 13;

  private static final int MOST_TYPED = 10_000;

  private TableColumns() {}

  /** Estimates are rounded numbers. Other cells are indices into their distinct texts, in order. */
  static Map<String, Object> packed(Table table, String column) {
    @Nullable Object[] cells = table.cells(column);
    boolean numeric = Arrays.stream(cells).allMatch(cell -> cell == null || cell instanceof Number);
    if (numeric && areEstimates(cells)) {
      return new TreeMap<>(
          Map.of(
              "name", column, "numbers", Packed.numbers(table.numbers(column), rounding(column))));
    }
    var numbering = new Object2IntLinkedOpenHashMap<Object>();
    int[] indices =
        Arrays.stream(cells)
            .mapToInt(
                cell -> numbering.computeIfAbsent(cell == null ? "" : cell, _ -> numbering.size()))
            .toArray();
    List<Object> sorted = numbering.keySet().stream().sorted(TableColumns::compare).toList();
    int[] ranks = new int[sorted.size()];
    IntStream.range(0, ranks.length)
        .forEach(rank -> ranks[numbering.getInt(sorted.get(rank))] = rank);
    return new TreeMap<>(
        Map.of(
            "name",
            column,
            "numeric",
            numeric,
            "texts",
            sorted.stream().map(Object::toString).toList(),
            "indices",
            Packed.wholes(Arrays.stream(indices).map(index -> ranks[index]))));
  }

  private static boolean areEstimates(@Nullable Object[] cells) {
    List<@Nullable Object> distinct =
        Arrays.stream(cells).filter(Double.class::isInstance).distinct().limit(MOST_TYPED).toList();
    return distinct.size() == MOST_TYPED
        || distinct.stream().anyMatch(cell -> Objects.toString(cell).length() > TYPED_LENGTH);
  }

  /** Outward, for an end of an interval or a bound on an error. */
  private static DoubleUnaryOperator rounding(String column) {
    return column.matches("(.*_)?low")
        ? Math::floor
        : column.matches("(.*_)?(high|error_bound)") ? Math::ceil : Math::rint;
  }

  /**
   * Numbers come first. In text, a run of digits counts as a number, so (2, 0) is before (10, 0).
   */
  private static int compare(Object one, Object other) {
    if (one instanceof Number first) {
      return other instanceof Number second
          ? Double.compare(first.doubleValue(), second.doubleValue())
          : -1;
    }
    if (other instanceof Number) {
      return 1;
    }
    String a = one.toString();
    String b = other.toString();
    int same = 0;
    while (same < Math.min(a.length(), b.length()) && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    int inFirst = digitsFrom(a, same);
    int inSecond = digitsFrom(b, same);
    boolean inNumber = (inFirst > 0 && inSecond > 0) || (same > 0 && isDigit(a.charAt(same - 1)));
    return inNumber && inFirst != inSecond ? Integer.compare(inFirst, inSecond) : a.compareTo(b);
  }

  private static int digitsFrom(String text, int start) {
    int end = start;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end - start;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
