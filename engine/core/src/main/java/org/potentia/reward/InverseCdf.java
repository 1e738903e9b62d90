package org.potentia.reward;

import java.util.OptionalDouble;

/**
 * How to draw a {@link Marginal}: a reward is {@code low + (high - low) * unit}.
 *
 * @param low the least reward; for an unbounded distribution, the least that 32 bits can draw
 * @param spread {@code high - low}; for an unbounded distribution, √12 standard deviations, which
 *     is the same thing for a uniform one
 * @param symmetric whether {@code low + high - reward} has the same distribution
 * @param chanceOfHigh present where the ends are the only values
 */
record InverseCdf(
    double low,
    double high,
    double spread,
    boolean symmetric,
    OptionalDouble chanceOfHigh,
    Quantiles quantiles) {

  /** A quantile function, applied to many draws at a time. */
  interface Quantiles {
    /** Sets the first {@code count} units, in [0, 1], from as many draws of 32 bits. */
    void apply(int[] bits, int count, double[] units);

    default ApproximationError approximationError() {
      return ApproximationError.NONE;
    }
  }

  boolean isBounded() {
    return spread == high - low;
  }

  /** The distance between the quantiles that cut off two tails of this probability. */
  double width(double tail) {
    int bits = (int) Math.min(tail * 0x1p32, 0x1p30);
    double[] ends = new double[2];
    quantiles.apply(new int[] {bits, ~bits}, 2, ends);
    return (high - low) * (ends[1] - ends[0]);
  }

  boolean isUniform() {
    return quantiles.equals(InverseCdfs.UNIFORM);
  }
}
