package org.potentia.table;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tables as aligned text: names to the left, numbers to the right. */
public final class AlignedText {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
  private static final MathContext SMALL_DIGITS = new MathContext(3);
  private static final int DECIMALS = 6;
  private static final long DECIMAL_SCALE = 1_000_000;

  private AlignedText() {}

  static void write(Table table, Writer out) throws IOException {
    List<@Nullable Object> header = Table.row(table.columns().toArray());
    int[] widths = new int[header.size()];
    boolean[] numeric = new boolean[header.size()];
    measure(header, widths, numeric);
    for (List<@Nullable Object> row : table.rows()) {
      measure(row, widths, numeric);
    }
    writeRow(header, widths, numeric, out);
    for (List<@Nullable Object> row : table.rows()) {
      writeRow(row, widths, numeric, out);
    }
  }

  /**
   * Text with its control characters replaced, so that a terminal shows it and obeys none of it.
   */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("\uFFFD");
  }

  /** A number rounded for reading: six decimals, or three digits if it is smaller than 0.001. */
  public static String rounded(double number) {
    double size = Math.abs(number);
    if (!(size < 1e12)) {
      return Double.toString(number);
    }
    if (size < 1e-3 && size > 0) {
      return new BigDecimal(number).round(SMALL_DIGITS).stripTrailingZeros().toString();
    }
    return BigDecimal.valueOf(Math.round(number * DECIMAL_SCALE), DECIMALS).toPlainString();
  }

  private static void measure(List<@Nullable Object> row, int[] widths, boolean[] numeric) {
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(text(row.get(i))));
      numeric[i] |= row.get(i) instanceof Number;
    }
  }

  private static void writeRow(
      List<@Nullable Object> row, int[] widths, boolean[] numeric, Writer out) throws IOException {
    var line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String text = text(row.get(i));
      int padding = widths[i] - width(text);
      line.repeat(' ', numeric[i] ? padding : 0).append(text);
      line.repeat(' ', numeric[i] ? 2 : padding + 2);
    }
    out.write(line.toString().stripTrailing());
    out.write('\n');
  }

  private static String text(@Nullable Object cell) {
    return switch (cell) {
      case null -> "";
      // A setting such as a discount is short as it stands, and rounding could change its meaning.
      case Double number when number.toString().length() <= 12 -> number.toString();
      case Double number -> rounded(number);
      case Number number -> number.toString();
      default -> printable(cell.toString());
    };
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
