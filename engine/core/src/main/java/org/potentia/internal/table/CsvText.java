package org.potentia.internal.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/** Tables as CSV. */
public final class CsvText {
  static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d+)([eE][-+]?\\d+)?");

  /** The rows that a thread prints at a time. */
  private static final int BLOCK_ROWS = 1024;

  private CsvText() {}

  public static void write(Table table, Writer out) throws IOException {
    writeRows(Table.lazy(table.columns(), 1, _ -> Table.row(table.columns().toArray())), out);
    writeRows(table, out);
  }

  /** Writes a table without its header. */
  public static void writeRows(Table table, Writer out) throws IOException {
    int size = table.rows().size();
    if (size <= BLOCK_ROWS) {
      out.write(lines(table));
      return;
    }
    try (var printing = new Pipeline<String>(out::write)) {
      for (int from = 0; from < size; from += BLOCK_ROWS) {
        Table block = ColumnRows.copyOf(table.slice(from, Math.min(size, from + BLOCK_ROWS)));
        printing.add(() -> lines(block));
      }
      printing.finish();
    }
  }

  private static String lines(Table table) throws IOException {
    var out = new StringBuilderWriter();
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    var texts =
        new RowTexts(table, _ -> cell -> cell instanceof String s ? asText(s) : cell.toString());
    for (List<@Nullable Object> row : table.rows()) {
      csv.writeRecord(texts.of(row));
    }
    csv.flush();
    return out.toString();
  }

  /**
   * Reads back a table that was written as CSV. Cells are numbers where they can be.
   *
   * @param holdsNames tells the columns that are text even where they look like numbers
   */
  public static Table read(Reader in, Predicate<String> holdsNames) throws IOException {
    return CsvColumns.read(in, holdsNames);
  }

  /** Puts an apostrophe before a name that a spreadsheet would run as a formula. */
  static String asText(String name) {
    return needsApostrophe(name) ? "'" + name : name;
  }

  /** Undoes {@link #asText}. */
  public static String fromText(String field) {
    return field.startsWith("'") && needsApostrophe(field) ? field.substring(1) : field;
  }

  /** A formula that already has apostrophes gets one more, so that no two names become one. */
  private static boolean needsApostrophe(String name) {
    int start = 0;
    while (start < name.length() && name.charAt(start) == '\'') {
      start++;
    }
    return start < name.length()
        && "=+-@\t\r".indexOf(name.charAt(start)) >= 0
        && !NUMBER.matcher(name.substring(start)).matches();
  }
}
