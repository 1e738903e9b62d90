package org.potentia.internal.table;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.table.Table;

/** Gathers the fields of some CSV records by column. */
final class CsvColumns extends AbstractBaseCsvCallbackHandler<Boolean> {
  private static final Pattern WHOLE = Pattern.compile("-?\\d{1,18}");

  private final Predicate<String> holdsNames;
  private final List<String> header = new ArrayList<>();
  private final List<Fields> columns = new ArrayList<>();
  private boolean inHeader;
  private int rows;

  /** Without a header, the first record is taken for one. */
  private CsvColumns(List<String> header, Predicate<String> holdsNames) {
    this.holdsNames = holdsNames;
    header.forEach(this::addColumn);
    inHeader = header.isEmpty();
  }

  /** Parses all blocks but the first on other threads. */
  static Table read(Reader in, Predicate<String> holdsNames) throws IOException {
    var blocks = new CsvBlocks(in);
    CsvColumns first = new CsvColumns(List.of(), holdsNames).parse(blocks.next());
    List<CsvColumns> parts = new ArrayList<>(List.of(first));
    try (var parsing = new Pipeline<CsvColumns>(parts::add)) {
      while (blocks.hasNext()) {
        Reader block = blocks.next();
        var part = new CsvColumns(first.header, holdsNames);
        parsing.add(() -> part.parse(block));
      }
      parsing.finish();
    }
    List<Column> columns =
        IntStream.range(0, first.header.size())
            .mapToObj(
                i -> Column.concat(parts.stream().map(part -> part.columns.get(i).cells).toList()))
            .toList();
    return new Table(first.header, new ColumnRows(columns));
  }

  private CsvColumns parse(Reader block) throws IOException {
    try (CsvReader<Boolean> csv = CsvReader.builder().build(this, block)) {
      csv.forEach(_ -> {});
      return this;
    } catch (CsvParseException e) {
      throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }

  private void addColumn(String name) {
    header.add(name);
    columns.add(new Fields(holdsNames.test(name)));
  }

  @Override
  protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
    if (inHeader) {
      addColumn(new String(text, offset, length));
    } else if (length > 0 && index < columns.size()) {
      columns.get(index).add(text, offset, length);
    }
  }

  @Override
  protected Boolean buildRecord() {
    if (getRecordType() == RecordType.EMPTY) {
      return true;
    }
    if (getFieldCount() != columns.size()) {
      throw new CsvParseException(
          "a row has " + getFieldCount() + " of " + columns.size() + " fields");
    }
    rows += inHeader ? 0 : 1;
    inHeader = false;
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).fillTo(rows);
    }
    return true;
  }

  /** Turns one column's fields into cells. */
  private static final class Fields {
    final Column cells = new Column();
    private final boolean names;

    /** The last field that was no plain double, and its cell, which repeats of it share. */
    private char[] last = {};

    private Object lastCell = "";

    Fields(boolean names) {
      this.names = names;
    }

    void add(char[] text, int offset, int length) {
      int end = offset + length;
      if (length != last.length || !Arrays.equals(last, 0, length, text, offset, end)) {
        double real = names ? Double.NaN : real(text, offset, length);
        if (!Double.isNaN(real)) {
          cells.addReal(real);
          return;
        }
        last = Arrays.copyOfRange(text, offset, end);
        lastCell = other(new String(last));
      }
      cells.add(lastCell);
    }

    /** Adds an empty cell if the last row gave none. */
    void fillTo(int size) {
      if (cells.size() < size) {
        cells.add(names ? "" : null);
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
  }
}
