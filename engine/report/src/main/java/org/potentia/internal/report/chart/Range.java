package org.potentia.internal.report.chart;

/** The numbers from {@code low} to a greater {@code high}. */
public record Range(double low, double high) {
  /** The range that just covers the finite values, or has room around them if they are equal. */
  public static Range covering(double[]... values) {
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (double[] some : values) {
      for (double value : some) {
        if (Double.isFinite(value)) {
          low = Math.min(low, value);
          high = Math.max(high, value);
        }
      }
    }
    if (low > high) {
      return new Range(0, 1);
    }
    double size = Math.abs(high);
    double room = high - low > 1e-12 * size ? 0 : size == 0 ? 1 : size / 100;
    return new Range(low - room, high + room);
  }

  public double width() {
    return high - low;
  }

  /** Where the value lies, from 0 to 1. */
  public double share(double value) {
    return Math.clamp((value - low) / width(), 0, 1);
  }

  /** The value, to the decimals that matter in this range. */
  public String label(double value) {
    return Labels.within(value, width() / 2);
  }

  /** The length of the longest label. */
  int labelLength() {
    return Math.max(label(low).length(), label(high).length());
  }
}
