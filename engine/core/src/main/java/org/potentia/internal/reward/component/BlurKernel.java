package org.potentia.internal.reward.component;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.Scale;

/**
 * The arithmetic of a {@link SmoothField}. It fuses no operations, so all twins in doubles agree.
 */
interface BlurKernel {
  /** A bound on the error of {@link #toUniform}. */
  double PHI_ERROR = 1.5e-7;

  /**
   * Gives the target a blend of the source's knots for each of {@code positions[from]} to {@code
   * positions[to - 1]}. Knots and blends are {@code span} vectors long, and knot k is the source's
   * {@code (k & mask)}th.
   */
  void blur(
      int[] positions, int from, int to, LaneArray source, int mask, int span, LaneArray target);

  /** Replaces each number z of the first rows by {@code scale(Φ(z))}. */
  void toUniform(LaneArray field, int rows, Scale scale);

  static BlurKernel of(LaneType type, BlurAxis axis) {
    return switch (type) {
      case FLOAT -> new FloatBlurKernel(axis);
      case DOUBLE -> new DoubleBlurKernel(axis);
      case SCALAR -> new ScalarBlurKernel(axis);
    };
  }
}
