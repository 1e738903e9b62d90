package org.potentia.internal.format;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import org.potentia.model.BadInputException;

/** Numbers as people write them: {@code 0.25}, {@code 0,25}, {@code 1/4} or {@code 25%}. */
public final class Numbers {
  /** No double needs more, and longer text would be slow to convert. */
  private static final int LONGEST = 1100;

  private Numbers() {}

  /**
   * The value of the text.
   *
   * @throws BadInputException unless it is a finite number
   */
  public static double parse(String text) {
    double value = parseOrNaN(text);
    if (Double.isNaN(value)) {
      throw new BadInputException(
          "'" + text + "' is not a finite number; write one such as 0.25, 1/4 or 25%");
    }
    return value;
  }

  /** The value of the text, or NaN unless it is a finite number. */
  public static double parseOrNaN(String text) {
    if (text.length() > LONGEST) {
      return Double.NaN;
    }
    try {
      double value = quotient(text);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException | ArithmeticException _) {
      return Double.NaN;
    }
  }

  /** The text that {@link #parse} reads back, with no point in a whole number. */
  public static String text(double value) {
    return value == (int) value ? Integer.toString((int) value) : Double.toString(value);
  }

  /** The value of plain digits, capped at 10^18 or so, or -1 for any other text. */
  public static long whole(String text) {
    long value = text.isEmpty() ? -1 : 0;
    for (int i = 0; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      value = Math.min(value, 100_000_000_000_000_000L) * 10 + digit;
    }
    return value;
  }

  private static double quotient(String text) {
    if (text.endsWith("%")) {
      // Moving the point is exact, so 0.7% is the same double as 0.007.
      String percent = plain(text.substring(0, text.length() - 1));
      return new BigDecimal(percent).scaleByPowerOfTen(-2).doubleValue();
    }
    int slash = text.indexOf('/');
    return slash < 0
        ? JavaDoubleParser.parseDouble(plain(text))
        : JavaDoubleParser.parseDouble(plain(text.substring(0, slash)))
            / JavaDoubleParser.parseDouble(plain(text.substring(slash + 1)));
  }

  /** The text in Java's notation. Java's own extras, such as 1f and 0x1p0, are refused. */
  private static String plain(String text) {
    String plain = strip(text).replace(',', '.').replace('\u2212', '-');
    for (int i = 0; i < plain.length(); i++) {
      char c = plain.charAt(i);
      if (c > '9' && c != 'e' && c != 'E') {
        throw new NumberFormatException();
      }
    }
    return plain;
  }

  /** The text without the spaces round it, no-break ones included. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  static boolean isSpace(char c) {
    return c <= ' ' || (c > '~' && Character.isSpaceChar(c));
  }
}
