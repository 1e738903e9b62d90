package org.potentia.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tables as CSV. */
public final class CsvText {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private CsvText() {}

  static void write(Table table, Writer out) throws IOException {
    writeRows(Table.lazy(table.columns(), 1, _ -> Table.row(table.columns().toArray())), out);
    writeRows(table, out);
  }

  /** Writes a table without its header. */
  public static void writeRows(Table table, Writer out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    String[] fields = new String[table.columns().size()];
    for (List<@Nullable Object> row : table.rows()) {
      for (int i = 0; i < fields.length; i++) {
        Object cell = row.get(i);
        fields[i] = cell == null ? "" : cell instanceof String s ? asText(s) : cell.toString();
      }
      csv.writeRecord(fields);
    }
    csv.flush();
  }

  /** Puts an apostrophe before a name that a spreadsheet would run as a formula. */
  public static String asText(String name) {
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
