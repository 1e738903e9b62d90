package org.potentia.internal.report.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.potentia.internal.table.AlignedText;

/** Names and numbers, as a chart shows them. */
public final class Labels {
  private static final int LONGEST_NAME = 32;
  private static final int LONGEST_LINE = 96;

  /** The mean width of a character in the widest of the usual sans-serif fonts, by font size. */
  static final double CHARACTER_WIDTH = 0.6;

  private Labels() {}

  /** A user's name, cut to a length that fits. */
  public static String name(String name) {
    return fitted(name, LONGEST_NAME);
  }

  /** Like {@link #name}, for a name that has a line of a list or a legend to itself. */
  public static String line(String name) {
    return fitted(name, LONGEST_LINE);
  }

  /** Text in lines of at most this length, broken between phrases or words where it can be. */
  static List<String> wrapped(String text, int length) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (text.length() - start > length) {
      String line = text.substring(start, start + length + 1);
      int phrase = line.lastIndexOf(" · ") + 2;
      int end = phrase > length / 3 ? phrase : line.lastIndexOf(' ');
      if (end <= 0) {
        end = Character.isLowSurrogate(line.charAt(length)) ? length - 1 : length;
      }
      lines.add(fitted(line.substring(0, end).strip(), length));
      start += end;
    }
    lines.add(fitted(text.substring(start).strip(), length));
    return lines;
  }

  /** Pads the text, since ECharts looks text up in objects where "__proto__" means something. */
  static String fitted(String text, int length) {
    int[] points = AlignedText.printable(text).codePoints().toArray();
    if (points.length <= length) {
      return " " + new String(points, 0, points.length) + " ";
    }
    int half = (length - 1) / 2;
    return " "
        + new String(points, 0, half)
        + "…"
        + new String(points, points.length - half, half)
        + " ";
  }

  /** The pixels that the longest of the labels needs. */
  public static int width(Collection<String> labels) {
    int longest = labels.stream().mapToInt(String::length).max().orElse(0);
    return (int) (longest * Chart.FONT_SIZE * CHARACTER_WIDTH);
  }

  /** Such as {@code 1,024 states}. */
  public static String counted(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A setting's value, with all its digits and no exponent. */
  public static String plain(double number) {
    return Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : "unknown";
  }

  /** A number to so many significant digits. */
  public static String digits(double number, int digits) {
    return Double.isFinite(number)
        ? new BigDecimal(number).round(new MathContext(digits)).stripTrailingZeros().toPlainString()
        : "unknown";
  }

  /** A number to three digits, with its thousands marked. */
  static String grouped(double number) {
    if (number > 0 && number < 1e-3) {
      return String.format(Locale.ROOT, "%.1e", number);
    }
    return number < 1000
        ? digits(number, 3)
        : String.format(Locale.ROOT, "%,.0f", new BigDecimal(digits(number, 3)));
  }

  /** A number with the decimals that tell apart values spread over this span. */
  static String within(double number, double span) {
    int decimals = Math.clamp(1 - (long) Math.floor(StrictMath.log10(span)), 0, 12);
    return new BigDecimal(number).setScale(decimals, RoundingMode.HALF_EVEN).toPlainString();
  }
}
