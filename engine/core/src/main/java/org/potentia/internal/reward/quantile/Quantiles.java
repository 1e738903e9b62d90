package org.potentia.internal.reward.quantile;

/** A quantile function, applied to many draws at a time. */
public interface Quantiles {
  /** Sets the first {@code count} units, in [0, 1], from as many draws of 32 bits. */
  void apply(int[] bits, int count, double[] units);

  default ApproximationError approximationError() {
    return ApproximationError.NONE;
  }
}
