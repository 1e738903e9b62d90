package org.potentia.internal.format;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Limits;
import org.potentia.internal.table.CsvText;
import org.potentia.model.BadInputException;

/**
 * A table in a CSV file as people save it, read a row at a time. Its separator is a comma,
 * semicolon, tab or bar. Titles above it, empty rows and spaces round fields are passed over. Every
 * failure is a {@link BadInputException} that names the file.
 */
public final class CsvSheet implements AutoCloseable {
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};
  private static final int MAX_TITLE_LINES = 1000;

  private final Path file;
  private final List<String> titles;
  private final List<String> header;
  private final char separator;
  private final int headerLine;
  private final CsvReader<CsvRecord> reader;
  private final Iterator<CsvRecord> records;
  private final BitSet usedColumns = new BitSet();
  private List<String> fields;
  private long line;

  private CsvSheet(
      Path file, List<String> titles, List<String> header, char separator, Reader rest) {
    this.file = file;
    this.titles = titles;
    this.header = header;
    this.separator = separator;
    headerLine = titles.size() + 1;
    reader = records(rest, separator);
    records = reader.iterator();
    fields = header;
    line = headerLine;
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
    try {
      BufferedReader text = TextFiles.open(file);
      CsvSheet sheet = null;
      try {
        sheet = findTable(file, text, isFirstRow);
      } finally {
        if (sheet == null) {
          text.close();
        }
      }
      if (sheet == null) {
        throw new BadInputException(
            file
                + ":1: no table found; start it with "
                + wanted
                + ", with commas, semicolons or tabs between the fields");
      }
      return sheet;
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  /** Each line is tried alone, since a title need not be sound CSV. */
  private static @Nullable CsvSheet findTable(
      Path file, BufferedReader text, Predicate<List<String>> isFirstRow) throws IOException {
    var titles = new ArrayList<String>();
    String line = text.readLine();
    while (line != null && titles.size() < MAX_TITLE_LINES) {
      for (char separator : SEPARATORS) {
        List<String> row = split(line, separator);
        if (!row.isEmpty() && isFirstRow.test(row)) {
          return new CsvSheet(file, titles, row, separator, text);
        }
      }
      titles.add(line);
      line = text.readLine();
    }
    return null;
  }

  private static List<String> split(String line, char separator) {
    try (var reader = records(new StringReader(line), separator)) {
      Iterator<CsvRecord> records = reader.iterator();
      return records.hasNext() ? fields(records.next()) : List.of();
    } catch (CsvParseException | IOException _) {
      return List.of();
    }
  }

  private static CsvReader<CsvRecord> records(Reader text, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(true)
        .allowUnclosedQuote(false)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .build(CsvRecordHandler.builder().maxFields(Limits.MAX_STATES).build(), text);
  }

  /** The record's fields, up to the last that is not empty. */
  private static List<String> fields(CsvRecord record) {
    var fields = new ArrayList<String>(record.getFieldCount());
    for (int i = 0; i < record.getFieldCount(); i++) {
      fields.add(CsvText.fromText(Numbers.strip(record.getField(i))));
    }
    while (!fields.isEmpty() && fields.getLast().isEmpty()) {
      fields.removeLast();
    }
    return fields;
  }

  /** Refuses a line above the table that the test takes for one of its rows, not for a title. */
  public void refuseTitles(Predicate<String> isRow) {
    for (int i = 0; i < titles.size(); i++) {
      if (isRow.test(titles.get(i))) {
        throw new BadInputException(
                ("this looks like a row, but the table starts on line %s; if it is one, mend its"
                        + " quotes and separators or move it there, and if not, delete it")
                    .formatted(headerLine))
            .at(file.toString(), i + 1);
      }
    }
  }

  /** Refuses a row above the header, as where the file was sorted with its header. */
  public void refuseRowsAboveHeader() {
    refuseTitles(
        title -> {
          List<String> row = split(title, separator);
          return !title.startsWith("#")
              && row.size() == header.size()
              && (row.stream().noneMatch(field -> field.isEmpty() || field.contains(" "))
                  || !Double.isNaN(Numbers.parseOrNaN(row.getLast())));
        });
  }

  public char separator() {
    return separator;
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
  public List<String> unusedHeadings() {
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

  public static String key(String heading) {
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
        line = headerLine + record.getStartingLineNumber();
        fields = fields(record);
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

  /** Whether the current row is the header again, as where files were joined. */
  public boolean repeatsHeader() {
    return fields.equals(header);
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

  /**
   * Whether a field is what a spreadsheet, pandas or R writes for a missing value. {@code NA} and
   * {@code NULL} are plausible names too, so they count only beside a number.
   */
  public static boolean marksMissing(String field, String beside) {
    if (field.isEmpty() || "nN#<".indexOf(field.charAt(0)) < 0) {
      return false; // Spares large tables the hashing.
    }
    return switch (field) {
      case "n/a",
          "N/A",
          "nan",
          "NaN",
          "<NA>",
          "#N/A",
          "#REF!",
          "#VALUE!",
          "#DIV/0!",
          "#NAME?",
          "#NUM!" ->
          true;
      case "NA", "NULL" -> Numbers.whole(beside) >= 0;
      default -> false;
    };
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

  /** A field that must be true or false. An empty one is false. */
  public boolean flag(int column) {
    String text = field(column);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1", "1.0", "1,0" -> true;
      case "false", "f", "no", "n", "0", "0.0", "0,0", "" -> false;
      default ->
          throw fault(
              "'" + header.get(column) + "' is '" + text + "'; write True or False, 1 or 0");
    };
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
