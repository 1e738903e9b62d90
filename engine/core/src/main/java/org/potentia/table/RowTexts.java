package org.potentia.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's rows into text, one after another. Printing numbers is most of the work of
 * writing a table, so a cell that repeats the one above it, as settings do, is not printed again.
 */
final class RowTexts {
  private final Function<Object, String> printer;
  private final @Nullable Object[] above;
  private final String[] texts;

  RowTexts(Table table, Function<Object, String> printer) {
    this.printer = printer;
    above = new Object[table.columns().size()];
    texts = new String[above.length];
    Arrays.fill(texts, "");
  }

  /** The text of each cell, in an array that the next call reuses. */
  String[] of(List<@Nullable Object> row) {
    for (int i = 0; i < texts.length; i++) {
      Object cell = row.get(i);
      if (cell == null) {
        texts[i] = "";
      } else if (!cell.equals(above[i])) {
        texts[i] = printer.apply(cell);
      }
      above[i] = cell;
    }
    return texts;
  }
}
