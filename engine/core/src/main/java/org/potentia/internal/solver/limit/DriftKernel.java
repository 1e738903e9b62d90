package org.potentia.internal.solver.limit;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * Sweeps without rewards over a {@link DriftTable}. The <em>excess</em> of x at a row is max Σ p ×
 * (x(target) - x(row)). Each sweep rounds it to the side that keeps its bound true.
 *
 * <p>A <em>gauge</em> is a thread's array of {@link #GAUGE_ROWS} rows for what a sweep gives in
 * each lane.
 */
public interface DriftKernel {
  int HIGH = 0;
  int SIZE = 1;
  int GAUGE_ROWS = 2;

  /**
   * Raises each value in place, as far as leaves its excess at least 0. Gives the greatest rise as
   * {@link #HIGH}.
   */
  void ascend(int[] rows, LaneArray values, LaneArray gauge);

  /**
   * Moves each positive value in place toward an excess of 0, and not below its floor. If none
   * rises, all excesses end at 0 or less. Gives the greatest excess as {@link #HIGH} and the
   * greatest height above the floor as {@link #SIZE}.
   */
  void descend(int[] rows, LaneArray floor, LaneArray values, LaneArray gauge);

  /**
   * Sets {@code out} to a concave, increasing function of {@code in}, at most {@code height} above
   * it. Wherever an outcome is uncertain, that lowers the excess and so leaves room for rounding.
   */
  void lift(int[] rows, LaneArray in, LaneArray out, double height);

  static DriftKernel of(LaneType type, DriftTable table, double error) {
    return switch (type) {
      case FLOAT -> new FloatDriftKernel(table, error);
      case DOUBLE -> new DoubleDriftKernel(table, error);
      case SCALAR -> new ScalarDriftKernel(table, error);
    };
  }
}
