package org.potentia.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.potentia.model.BadInputException;
import org.potentia.model.Limits;
import org.potentia.table.CsvText;

/**
 * A table in a CSV file as people save it, read a row at a time. Its separator is a comma,
 * semicolon, tab or bar. Titles above it, empty rows and spaces round fields are passed over. Every
 * failure is a {@link BadInputException} that names the file.
 */
public final class CsvSheet implements AutoCloseable {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final int MOST_TITLE_ROWS = 100;

  private final Path file;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;
  private final BitSet usedColumns = new BitSet();
  private List<String> header = List.of();
  private List<String> fields = List.of();
  private long line;

  private CsvSheet(Path file, char separator) {
    this.file = file;
    var handler = CsvRecordHandler.builder().maxFields(Limits.MAX_STATES).build();
    try {
      reader =
          CsvReader.builder()
              .fieldSeparator(separator)
              .trimWhitespacesAroundQuotes(true)
              .allowUnclosedQuote(false)
              .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
              .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
              .build(handler, TextFiles.open(file));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
    records = reader.iterator();
  }

  /** Opens a table whose header has these {@linkplain #column columns}, and perhaps others. */
  public static CsvSheet open(Path file, List<String> columns) {
    return open(
        file,
        row -> columns.stream().allMatch(name -> find(row, name, 0) >= 0),
        "a header with the columns " + String.join(",", columns));
  }

  /**
   * Opens a table at its first row, which becomes both the {@link #header} and the current row.
   *
   * @param isFirstRow tells that row from titles above it, and from lines split at the wrong places
   * @param wanted what it looks for, such as "a header of state names", for the message
   */
  public static CsvSheet open(Path file, Predicate<List<String>> isFirstRow, String wanted) {
    for (char separator : SEPARATORS) {
      var sheet = new CsvSheet(file, separator);
      try {
        if (sheet.skipTo(isFirstRow)) {
          return sheet;
        }
      } catch (BadInputException e) {
        // Quotes that seem out of place only show that the separator is another.
        if (!(e.getCause() instanceof CsvParseException)) {
          sheet.close();
          throw e;
        }
      }
      sheet.close();
    }
    throw new BadInputException(file + ":1: no table found; start it with " + wanted);
  }

  private boolean skipTo(Predicate<List<String>> isFirstRow) {
    for (int row = 0; row <= MOST_TITLE_ROWS && advance(); row++) {
      if (isFirstRow.test(fields)) {
        header = fields;
        return true;
      }
    }
    return false;
  }

  /** The first row's fields, up to the last that is not empty. */
  public List<String> header() {
    return header;
  }

  /**
   * The column with one of these headings, or -1. Only letters and digits are compared, in any
   * case, so "Next State" is {@code next_state}.
   */
  public int column(String... names) {
    for (String name : names) {
      int column = find(header, name, 0);
      if (column >= 0) {
        if (find(header, name, column + 1) >= 0) {
          throw fault("two columns are headed '" + name + "'; remove or rename one");
        }
        usedColumns.set(column);
        return column;
      }
    }
    return -1;
  }

  /** The headings that no call of {@link #column} has found. */
  List<String> unusedHeadings() {
    return IntStream.range(0, header.size())
        .filter(column -> !usedColumns.get(column) && !header.get(column).isEmpty())
        .mapToObj(header::get)
        .toList();
  }

  private static int find(List<String> headings, String name, int from) {
    for (int column = from; column < headings.size(); column++) {
      if (key(headings.get(column)).equals(key(name))) {
        return column;
      }
    }
    return -1;
  }

  private static String key(String heading) {
    var key = new StringBuilder();
    for (char c : heading.toLowerCase(Locale.ROOT).toCharArray()) {
      if (Character.isLetterOrDigit(c)) {
        key.append(c);
      }
    }
    return key.toString();
  }

  /** Moves to the next row that is not empty, if there is one. */
  public boolean next() {
    if (!advance()) {
      return false;
    }
    if (fields.size() > header.size()) {
      throw fault(
          "the row has "
              + fields.size()
              + " fields where the table has "
              + header.size()
              + "; put quotes round a name or number that holds the separator");
    }
    return true;
  }

  private boolean advance() {
    try {
      while (records.hasNext()) {
        CsvRecord record = records.next();
        line = record.getStartingLineNumber();
        fields = new ArrayList<>(record.getFieldCount());
        for (int i = 0; i < record.getFieldCount(); i++) {
          fields.add(CsvText.fromText(Numbers.strip(record.getField(i))));
        }
        while (!fields.isEmpty() && fields.getLast().isEmpty()) {
          fields.removeLast();
        }
        if (!fields.isEmpty()) {
          return true;
        }
      }
      return false;
    } catch (UncheckedIOException e) {
      throw TextFiles.unreadable(file, e);
    } catch (CsvParseException e) {
      throw new BadInputException(
          file
              + ":"
              + (line + 1)
              + ": a quote is out of place or never closed; put quotes round whole fields, and"
              + " double any inside them",
          e);
    }
  }

  /** The line on which the current row starts. */
  public long line() {
    return line;
  }

  /** A field of the current row, which may be empty. */
  public String field(int column) {
    return column < fields.size() ? fields.get(column) : "";
  }

  /** A field that must not be empty. */
  public String text(int column) {
    String text = field(column);
    if (text.isEmpty()) {
      throw fault("the row has no '" + header.get(column) + "'; fill in column " + (column + 1));
    }
    return text;
  }

  /** A field that must hold a finite {@linkplain Numbers number}. */
  public double number(int column) {
    String text = text(column);
    try {
      return Numbers.parse(text);
    } catch (BadInputException e) {
      throw e.at(file + ":" + line);
    }
  }

  /** A fault in the current row. */
  public BadInputException fault(String message) {
    return new BadInputException(file + ":" + line + ": " + message);
  }

  @Override
  public void close() {
    try {
      reader.close();
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }
}
