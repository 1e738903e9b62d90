package org.potentia.internal.solver.limit.gain;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.graph.RowTable;

/**
 * Passes over some rows of a {@link Quotient} that find an upper bound on its values. The
 * <em>excess</em> of y at a row is max Σ p × (y(target) - y(row)). In that form it is exactly 0
 * where y is level, however it is rounded.
 */
interface QuotientKernel {
  /** The rows of a result of {@link #descend}: the greatest excess, and height above the floor. */
  int EXCESS = 0;

  int HEIGHT = 1;
  int RESULTS = 2;

  /**
   * Guesses an upper bound at most {@code height} above the values. It is a concave function of
   * them, which lowers the excess wherever an outcome is uncertain, but level where it passes each
   * lane's plateau.
   */
  void lift(int[] rows, LaneArray values, LaneArray plateau, double height, LaneArray out);

  /**
   * Moves each row in place toward an excess of 0, and not below its floor. If no excess is above
   * 0, none is afterward.
   */
  void descend(int[] rows, LaneArray floor, LaneArray upper, LaneArray results);

  /** Raises one vector of each row to the source, which is one vector wide. */
  void raise(int[] rows, LaneArray source, LaneArray values, int part);

  /** Takes a bound on a sum's error, as a share of its terms' sizes. */
  static QuotientKernel of(LaneType type, RowTable table, double error) {
    return switch (type) {
      case FLOAT -> new FloatQuotientKernel(table, error);
      case DOUBLE -> new DoubleQuotientKernel(table, error);
      case SCALAR -> new ScalarQuotientKernel(table, error);
    };
  }
}
