package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Nesterov's step. */
interface MomentumKernel {
  /**
   * Moves the values on by {@code momentum} times their change since {@code previous}, keeping them
   * in [0, 1], and leaves them as they were in {@code previous}.
   */
  void extrapolate(LaneArray values, LaneArray previous, double momentum, int[] rows);

  static MomentumKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatMomentumKernel();
      case DOUBLE -> new DoubleMomentumKernel();
      case SCALAR -> new ScalarMomentumKernel();
    };
  }
}
