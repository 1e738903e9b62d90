package org.potentia.internal.report.chart;

import java.util.Base64;
import java.util.function.DoubleUnaryOperator;

/**
 * A number for each cell of a map, which the page shows on hover. They are most of a page's size,
 * so only the digits that are shown are kept.
 */
final class Reading {
  private static final int USUAL_DECIMALS = 6;

  private final String title;
  private final double[] values;
  private final DoubleUnaryOperator rounding;

  /** The values are NaN where a cell has none. The rounding is to a whole number. */
  Reading(String title, double[] values, DoubleUnaryOperator rounding) {
    this.rounding = rounding;
    this.title = title;
    this.values = values;
  }

  /**
   * Each cell's count of units above {@code zero}, or 0 for none. All the lowest bytes come first,
   * then the next, and so on, since bytes of one rank are alike and compress well.
   */
  Spec packed() {
    Range range = Range.covering(values);
    int decimals = decimals(Math.max(-range.low(), range.high()));
    double scale = StrictMath.pow(10, decimals);
    long zero = round(range.low() * scale) - 1;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(round(range.high() * scale) - zero);
    byte[] bytes = new byte[Math.ceilDiv(bits, Byte.SIZE) * values.length];
    for (int cell = 0; cell < values.length; cell++) {
      long units = Double.isFinite(values[cell]) ? round(values[cell] * scale) - zero : 0;
      for (int at = cell; at < bytes.length; at += values.length) {
        bytes[at] = (byte) units;
        units >>= Byte.SIZE;
      }
    }
    return Spec.of("title", title)
        .set("decimals", decimals)
        .set("zero", zero)
        .set("bytes", Base64.getEncoder().encodeToString(bytes));
  }

  private long round(double units) {
    return (long) rounding.applyAsDouble(units);
  }

  /** The usual ones, if they leave the largest value from 4 to 15 digits. */
  private static int decimals(double largest) {
    int exponent = largest > 1e-290 ? (int) Math.floor(StrictMath.log10(largest)) : 0;
    return Math.clamp(USUAL_DECIMALS, 3 - exponent, 14 - exponent);
  }
}
