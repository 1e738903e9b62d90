package org.potentia.internal.solver;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;

/** The arithmetic of {@link Losses}. */
interface LossKernel {
  /** Sets each row of the baselines to the expected next value after that row's choice. */
  void findBaselines(LaneArray values, int[] choices, LaneArray baselines);

  /**
   * Sets the target's first rows to how far the choices {@code from} to {@code to - 1} fall short
   * of their states' baselines, or to 0.
   */
  void findLosses(int from, int to, LaneArray values, LaneArray baselines, LaneArray target);

  /** Takes the steps of {@link LookaheadTable#expectations}. */
  static LossKernel of(LaneType type, Mdp mdp, long[] steps) {
    return switch (type) {
      case FLOAT -> new FloatLossKernel(mdp, steps);
      case DOUBLE -> new DoubleLossKernel(mdp, steps);
      case SCALAR -> new ScalarLossKernel(mdp, steps);
    };
  }
}
