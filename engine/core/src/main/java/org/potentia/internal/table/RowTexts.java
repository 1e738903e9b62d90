package org.potentia.internal.table;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/**
 * Turns a table's rows into text, one after another. Printing numbers is most of the work of
 * writing a table, so a cell that repeats the one above it, as settings do, is not printed again.
 */
final class RowTexts {
  private final List<Function<Object, String>> printers;
  private final @Nullable Object[] above;
  private final String[] texts;

  /** Takes the printer of each column, by its name. */
  RowTexts(Table table, Function<String, Function<Object, String>> printerOf) {
    printers = table.columns().stream().map(printerOf).toList();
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
        texts[i] = printers.get(i).apply(cell);
      }
      above[i] = cell;
    }
    return texts;
  }
}
