package org.potentia.internal.reward.quantile;

/** The most by which approximate quantiles differ from exact ones, and that next to their size. */
public record ApproximationError(double absolute, double relative) {
  static final ApproximationError NONE = new ApproximationError(0, 0);

  static ApproximationError of(double error, double value) {
    return new ApproximationError(error, error == 0 ? 0 : error / Math.abs(value));
  }

  ApproximationError max(ApproximationError other) {
    return new ApproximationError(
        Math.max(absolute, other.absolute), Math.max(relative, other.relative));
  }
}
