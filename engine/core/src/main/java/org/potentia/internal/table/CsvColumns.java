package org.potentia.internal.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/** Gathers a CSV file's fields by column, so that a million rows of numbers make no objects. */
final class CsvColumns extends AbstractBaseCsvCallbackHandler<Boolean> {
  private static final int HEADER = -1;

  private final Predicate<String> holdsNames;
  private final List<String> header = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private int rows = HEADER;

  CsvColumns(Predicate<String> holdsNames) {
    this.holdsNames = holdsNames;
  }

  @Override
  protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
    if (rows == HEADER) {
      header.add(new String(text, offset, length));
      columns.add(new Column(holdsNames.test(header.getLast())));
    } else if (length > 0 && index < columns.size()) {
      columns.get(index).add(text, offset, length);
    }
  }

  @Override
  protected Boolean buildRecord() {
    rows += getRecordType() == RecordType.EMPTY ? 0 : 1;
    columns.forEach(column -> column.fillTo(rows));
    return true;
  }

  Table table() {
    return Table.lazy(header, Math.max(0, rows), this::row);
  }

  private List<@Nullable Object> row(int index) {
    return new LazyList<@Nullable Object>(columns.size(), column -> columns.get(column).get(index));
  }

  /** Its cells are plain doubles up to the first that is something else, and objects from there. */
  private static final class Column {
    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");

    private final boolean names;
    private final DoubleArrayList reals = new DoubleArrayList();
    private final List<@Nullable Object> rest = new ArrayList<>();
    private char[] above = {};

    Column(boolean names) {
      this.names = names;
    }

    void add(char[] text, int offset, int length) {
      int end = offset + length;
      if (!rest.isEmpty() && Arrays.equals(above, 0, above.length, text, offset, end)) {
        rest.add(rest.getLast());
        return;
      }
      double real = names ? Double.NaN : real(text, offset, length);
      if (Double.isNaN(real)) {
        rest.add(other(new String(text, offset, length)));
      } else if (rest.isEmpty()) {
        reals.add(real);
        return;
      } else {
        rest.add(real);
      }
      above = Arrays.copyOfRange(text, offset, end);
    }

    /** Adds an empty cell if the last row gave none. */
    void fillTo(int size) {
      if (reals.size() + rest.size() < size) {
        rest.add(names ? "" : null);
        above = new char[0];
      }
    }

    /** The value of a double as it is written, with a point and a last digit; else NaN. */
    private static double real(char[] text, int offset, int length) {
      int last = offset + length - 1;
      int point = offset;
      while (point < last && text[point] != '.') {
        point++;
      }
      try {
        return point < last && Character.isDigit(text[last])
            ? JavaDoubleParser.parseDouble(text, offset, length)
            : Double.NaN;
      } catch (NumberFormatException _) {
        return Double.NaN;
      }
    }

    private Object other(String field) {
      if (names) {
        return CsvText.fromText(field);
      }
      if (WHOLE.matcher(field).matches()) {
        return Long.valueOf(field);
      }
      if (CsvText.NUMBER.matcher(field).matches()) {
        return Double.valueOf(field);
      }
      return CsvText.fromText(field);
    }

    @Nullable Object get(int row) {
      return row < reals.size() ? (Object) reals.getDouble(row) : rest.get(row - reals.size());
    }
  }
}
