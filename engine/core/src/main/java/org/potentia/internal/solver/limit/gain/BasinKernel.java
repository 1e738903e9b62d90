package org.potentia.internal.solver.limit.gain;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Passes over some rows of an array. A <em>level</em> is an array of one row. */
interface BasinKernel {
  void fill(int[] rows, LaneArray level, LaneArray target);

  /** Sets the level to each lane's greatest value. */
  void findPeak(int[] rows, LaneArray values, LaneArray level);

  /**
   * In arrays one vector wide, sets three rows of {@code out}: the least and the greatest of
   * rewards + next - values, and the values' greatest size. That is NaN unless all is finite.
   */
  void findDrifts(int[] rows, LaneArray rewards, LaneArray next, LaneArray values, LaneArray out);

  void subtract(int[] rows, LaneArray level, LaneArray values);

  /** Copies the values, less a depth wherever they have risen by less than the level. */
  void sinkLaggards(
      int[] rows, LaneArray before, LaneArray values, LaneArray level, double depth, LaneArray out);

  static BasinKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatBasinKernel();
      case DOUBLE -> new DoubleBasinKernel();
      case SCALAR -> new ScalarBasinKernel();
    };
  }
}
