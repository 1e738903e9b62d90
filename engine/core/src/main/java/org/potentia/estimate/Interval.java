package org.potentia.estimate;

import java.util.function.IntFunction;

/** An estimated mean with its standard error (NaN for one sample) and its 95% interval. */
public record Interval(double mean, double standardError, double low, double high) {
  /** For a quantity known only to lie between two others: midway, and covering both. */
  public static Interval between(Interval lower, Interval upper) {
    return new Interval(
        (lower.mean + upper.mean) / 2,
        Math.max(lower.standardError, upper.standardError),
        lower.low,
        upper.high);
  }

  /** The largest half-width among so many intervals. */
  public static double widest(int count, IntFunction<Interval> intervals) {
    double widest = 0;
    for (int i = 0; i < count; i++) {
      widest = Math.max(widest, intervals.apply(i).halfWidth());
    }
    return widest;
  }

  public double halfWidth() {
    return (high - low) / 2;
  }

  /** With room on both sides for a systematic error. */
  public Interval widened(double error) {
    return new Interval(mean, standardError, low - error, high + error);
  }

  /**
   * For a mean that undecided calls could move by so much either way. That counts in the standard
   * error too, lest the midpoint pass for a measurement.
   */
  public Interval undecidedBy(double error) {
    return new Interval(
        mean, error == 0 ? standardError : Math.hypot(standardError, error), low, high);
  }

  /** Cut to the values that the quantity can have. */
  public Interval within(double least, double most) {
    return new Interval(mean, standardError, Math.max(low, least), Math.min(high, most));
  }

  /** The interval of {@code offset + scale * x}, for a scale that is not negative. */
  public Interval mapped(double offset, double scale) {
    return new Interval(
        offset + scale * mean, scale * standardError, offset + scale * low, offset + scale * high);
  }
}
