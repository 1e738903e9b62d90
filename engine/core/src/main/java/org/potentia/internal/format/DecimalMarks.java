package org.potentia.internal.format;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.potentia.model.BadInputException;

/**
 * Reads one file's numbers, which may have thousands separators. {@code 1,250} could be 1250 or
 * 1.25, so the file's other numbers must show which of the comma and the point is its decimal mark.
 */
public final class DecimalMarks {
  private static final Pattern GROUPED =
      Pattern.compile(
          "[-+\u2212]?[1-9]\\d{0,2}([.,' \u00A0\u2019\u202F])\\d{3}(?:\\1\\d{3}){0,100}+"
              + "(?!\\1)([.,]\\d+)? ?%?");
  private static final String MARKS = ".,";

  /** Whether a number such as 1.250 is a decimal unless the file shows otherwise. */
  private final boolean pointIsUsual;

  /** The marks that are taken for thousands separators where they could be either. */
  private final String separators;

  // By place in MARKS: whether a number has shown it to be decimal, and the first doubtful use.
  private final boolean[] decimal = new boolean[2];
  private final @Nullable BadInputException[] doubt = new BadInputException[2];

  private DecimalMarks(boolean pointIsUsual, String separators) {
    this.pointIsUsual = pointIsUsual;
    this.separators = separators;
  }

  /** For a first reading. Semicolons separate fields where the comma is the decimal mark. */
  public static DecimalMarks of(CsvSheet sheet) {
    return new DecimalMarks(sheet.separator() != ';', "");
  }

  /** Whether the text is a number with digits in groups of three, or could be one. */
  public static boolean isGrouped(String text) {
    return text.length() > 4 && GROUPED.matcher(text).matches();
  }

  /** A field of the sheet's current row, which must hold a finite number. */
  public double number(CsvSheet sheet, int column) {
    String text = sheet.field(column);
    if (repeatsDoubt(text)) {
      return sheet.number(column);
    }
    Matcher grouped = mayBeGrouped(text) ? GROUPED.matcher(text) : null;
    if (grouped == null || !grouped.matches()) {
      for (int mark = 0; mark < 2; mark++) {
        decimal[mark] |= text.indexOf(MARKS.charAt(mark)) >= 0;
      }
      return sheet.number(column);
    }
    String separator = grouped.group(1);
    int mark = MARKS.indexOf(separator);
    if (grouped.group(2) != null) {
      decimal[MARKS.indexOf(grouped.group(2).charAt(0))] = true;
    } else if (mark >= 0 && text.indexOf(separator) != text.lastIndexOf(separator)) {
      decimal[1 - mark] = true;
    } else if (mark >= 0 && !separators.contains(separator)) {
      if (doubt[mark] == null) {
        doubt[mark] = sheet.fault(ambiguity(text));
      }
      return sheet.number(column);
    }
    return Numbers.parse(text.replace(separator, ""));
  }

  /** Whether it is one more like 1.250, as all are in a file with three decimals. */
  private boolean repeatsDoubt(String text) {
    return doubt[0] != null && text.length() == 5 && text.charAt(1) == '.' && text.charAt(0) > '0';
  }

  /** Spares most numbers the pattern: in it, a separator and three digits follow the first few. */
  private static boolean mayBeGrouped(String text) {
    int separator = 1;
    while (separator < text.length() && Character.isDigit(text.charAt(separator))) {
      separator++;
    }
    int end = separator + 4;
    return end == text.length() || (end < text.length() && !Character.isDigit(text.charAt(end)));
  }

  /** What to say of a number such as {@code 1,250}. */
  public static String ambiguity(String text) {
    return "'%s' could hold a thousands separator or a decimal mark; write %s or %s"
        .formatted(
            text,
            text.replace(",", "").replace(".", ""),
            text.replace(',', '.').replaceFirst("(\\.\\d{3})", "$10"));
  }

  /**
   * Once all numbers are read: the marks with which to read them again, if some that were taken for
   * decimals are thousands.
   *
   * @throws BadInputException if the file does not tell
   */
  public Optional<DecimalMarks> corrected() {
    boolean shown = decimal[0] || decimal[1];
    Optional<DecimalMarks> corrected = Optional.empty();
    for (int mark = 0; mark < 2; mark++) {
      BadInputException fault = doubt[mark];
      if (fault == null) {
        continue;
      }
      if ((decimal[0] && decimal[1]) || (!shown && !(mark == 0 && pointIsUsual))) {
        throw fault;
      }
      if (decimal[1 - mark]) {
        corrected = Optional.of(new DecimalMarks(pointIsUsual, MARKS.substring(mark, mark + 1)));
      }
    }
    return corrected;
  }
}
