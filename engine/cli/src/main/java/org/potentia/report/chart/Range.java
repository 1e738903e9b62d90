package org.potentia.report.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** The numbers from {@code low} to a greater {@code high}. */
public record Range(double low, double high) {
  /** The range that just covers the finite values, or has room around them if they are equal. */
  public static Range covering(double[]... values) {
    DoubleSummaryStatistics all =
        Arrays.stream(values)
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .summaryStatistics();
    if (all.getCount() == 0) {
      return new Range(0, 1);
    }
    double size = Math.abs(all.getMax());
    double room = all.getMax() - all.getMin() > 1e-12 * size ? 0 : size == 0 ? 1 : size / 100;
    return new Range(all.getMin() - room, all.getMax() + room);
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
