package org.potentia.internal.solver.limit;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * Undiscounted sweeps over a {@link DriftTable}, one vector a row. The <em>excess</em> of x at a
 * row is r - g + max Σ p × (x(target) - x(row)). Each sweep rounds it to the side that keeps its
 * bound true.
 *
 * <p>A <em>gauge</em> is a thread's array of {@link #GAUGE_ROWS} rows for what a sweep takes and
 * gives in each lane.
 */
public interface DriftKernel {
  /** An input: the g of the excess. */
  int GAIN = 0;

  int HIGH = 1;
  int LOW = 2;
  int SIZE = 3;
  int SEED = 4;
  int GAUGE_ROWS = 5;

  /**
   * A Jacobi step that adds most of each excess. Gives the greatest excess as {@link #HIGH}, the
   * least as {@link #LOW}, both rounded up, and the greatest absolute input as {@link #SIZE}.
   * {@link #SEED} is the index in {@code rows} of the highest value whose excess is above {@code
   * -slack}.
   */
  void step(
      int[] rows, LaneArray rewards, LaneArray in, LaneArray out, double slack, LaneArray gauge);

  /** A faster {@link #step} that proves nothing. */
  void advance(int[] rows, LaneArray rewards, LaneArray in, LaneArray out, LaneArray gauge);

  /**
   * Raises each value in place, as far as leaves its excess at least 0, with rewards weighted by
   * {@code earning}. Gives the greatest rise as {@link #HIGH} and the least value as {@link #LOW}.
   */
  void ascend(int[] rows, LaneArray rewards, double earning, LaneArray values, LaneArray gauge);

  /**
   * Moves each positive value in place toward an excess of 0, without rewards or gain, and not
   * below its floor. If none rises, all excesses end at 0 or less. Gives the greatest excess as
   * {@link #HIGH} and the greatest height above the floor as {@link #SIZE}.
   */
  void descend(int[] rows, LaneArray floor, LaneArray values, LaneArray gauge);

  /**
   * Sets {@code out} to a concave, increasing function of {@code in}, at most {@code height} above
   * it. Wherever an outcome is uncertain, that lowers the excess and so leaves room for rounding.
   */
  void lift(int[] rows, LaneArray in, LaneArray out, double height);

  /** Sets each row to one row of the source. */
  void fill(int[] rows, LaneArray source, int sourceRow, LaneArray target);

  /** Sets each row to the source's row that stands at its number in {@code sourceOfRow}. */
  void copy(int[] rows, int[] sourceOfRow, LaneArray source, LaneArray target);

  static DriftKernel of(LaneType type, DriftTable table, double error) {
    return switch (type) {
      case FLOAT -> new FloatDriftKernel(table, error);
      case DOUBLE -> new DoubleDriftKernel(table, error);
      case SCALAR -> new ScalarDriftKernel(table, error);
    };
  }
}
