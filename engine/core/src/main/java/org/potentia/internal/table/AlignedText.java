package org.potentia.internal.table;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/** Tables as aligned text: names to the left, numbers to the right. */
public final class AlignedText {
  private static final int GAP = 2;
  private static final int DECIMALS = 6;
  private static final int SMALL_DIGITS = 3;

  /** A number that is this short in full, such as a discount, is not rounded. */
  private static final int SHORT = 12;

  private static final double[] POWERS_OF_TEN =
      IntStream.range(0, 308).mapToDouble(exponent -> StrictMath.pow(10, exponent)).toArray();

  private final int[] widths;
  private final boolean[] numeric;
  private final StringBuilder line = new StringBuilder();

  private AlignedText(int columns) {
    widths = new int[columns];
    numeric = new boolean[columns];
  }

  public static void write(Table table, Writer out) throws IOException {
    String[] header = table.columns().stream().map(AlignedText::printable).toArray(String[]::new);
    var layout = new AlignedText(header.length);
    var texts =
        new RowTexts(
            table,
            column -> {
              RoundingMode mode = rounding(column);
              return cell -> text(cell, mode);
            });
    Arrays.setAll(layout.widths, i -> width(header[i]));
    for (List<@Nullable Object> row : table.rows()) {
      layout.measure(row, texts.of(row));
    }
    out.write(layout.line(header));
    for (List<@Nullable Object> row : table.rows()) {
      out.write(layout.line(texts.of(row)));
    }
  }

  /**
   * Text with its control characters replaced, so that a terminal shows it and obeys none of it.
   */
  public static String printable(String text) {
    String printable = text;
    for (int i = 0; i < text.length(); i++) {
      char c = printable.charAt(i);
      if (printable(c) != c) {
        printable = printable.replace(c, printable(c));
      }
    }
    return printable;
  }

  /** Also replaces Unicode's line breaks, and its controls that reverse the rest of a line. */
  public static char printable(char c) {
    boolean layout = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return layout || Character.isISOControl(c) ? '\uFFFD' : c;
  }

  /** A number rounded for reading: six decimals, or three digits if it is smaller than 0.001. */
  public static String rounded(double number) {
    return rounded(number, RoundingMode.HALF_UP);
  }

  /** Such as {@code 0.123456 to 0.234567}, rounded outward so that it holds all that it held. */
  public static String interval(double low, double high) {
    return rounded(low, RoundingMode.FLOOR) + " to " + rounded(high, RoundingMode.CEILING);
  }

  /** Like {@link #rounded(double)}, in a given direction. */
  public static String rounded(double number, RoundingMode mode) {
    double size = Math.abs(number);
    if (size == 0 || (size >= 1e-3 && size < 1e12)) {
      return toDecimals(number, DECIMALS, mode).toString();
    }
    return size < 1e-3 && size > 1e-290
        ? toDecimals(number, decimalsFor(SMALL_DIGITS, size), mode).stripTrailingZeros().toString()
        : Double.toString(number);
  }

  /** How a column is rounded: outward if it is an end of an interval, or a bound on an error. */
  public static RoundingMode rounding(String column) {
    if (column.equals("low") || column.endsWith("_low")) {
      return RoundingMode.FLOOR;
    }
    return column.equals("high") || column.endsWith("_high") || column.endsWith("error_bound")
        ? RoundingMode.CEILING
        : RoundingMode.HALF_UP;
  }

  private static BigDecimal toDecimals(double number, int decimals, RoundingMode mode) {
    double scaled = number * POWERS_OF_TEN[decimals];
    double nearest = Math.rint(scaled);
    // Converting to decimal is slow, and needed only where the product's rounding could matter.
    if (Math.abs(scaled - nearest) <= 4 * Math.ulp(scaled)) {
      return BigDecimal.valueOf(number).setScale(decimals, mode);
    }
    long digits =
        switch (mode) {
          case FLOOR -> (long) Math.floor(scaled);
          case CEILING -> (long) Math.ceil(scaled);
          default -> Math.round(scaled);
        };
    return BigDecimal.valueOf(digits, decimals);
  }

  /** The decimals at which a number of this size shows so many significant digits. */
  private static int decimalsFor(int digits, double size) {
    return digits - 1 - (int) Math.floor(Math.log10(size));
  }

  private void measure(List<@Nullable Object> row, String[] texts) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(texts[i]));
      numeric[i] |= row.get(i) instanceof Number;
    }
  }

  private String line(String[] texts) {
    line.setLength(0);
    int spaces = 0;
    for (int i = 0; i < widths.length; i++) {
      int padding = widths[i] - width(texts[i]);
      spaces += numeric[i] ? padding : 0;
      if (!texts[i].isEmpty()) {
        line.repeat(' ', spaces).append(texts[i]);
        spaces = 0;
      }
      spaces += numeric[i] ? GAP : padding + GAP;
    }
    return line.append('\n').toString();
  }

  private static String text(Object cell, RoundingMode mode) {
    if (cell instanceof Double number) {
      return mayBeShort(number) && number.toString().length() <= SHORT
          ? inFull(number)
          : rounded(number, mode);
    }
    return printable(cell.toString());
  }

  /** Down to 1e-6 without an exponent, like the rounded numbers above and below it in a column. */
  private static String inFull(double number) {
    double size = Math.abs(number);
    return size >= 1e-6 && size < 1e-3
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : Double.toString(number);
  }

  /** Whether its digits end early. Most numbers' do not, and printing one in full is slow. */
  private static boolean mayBeShort(double number) {
    double size = Math.abs(number);
    if (!(size > 1e-290 && size < 1e12)) {
      return true;
    }
    double digits = size * POWERS_OF_TEN[Math.max(0, decimalsFor(SHORT, size))];
    return Math.abs(digits - Math.rint(digits)) < 0.01;
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
