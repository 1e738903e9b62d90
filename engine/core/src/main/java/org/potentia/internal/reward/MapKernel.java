package org.potentia.internal.reward;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** The arithmetic of a {@link LinearMap}. It fuses no operations, so all twins in doubles agree. */
interface MapKernel {
  /** Sets each row of the target to the source's row of the given number. */
  void gather(LaneArray source, int[] sourceRows, LaneArray target);

  /**
   * Sets the target's first rows to {@code offset + scale * Φw}, kept within [0, 1], for the map's
   * rows {@code from} to {@code to - 1}.
   */
  void multiply(
      LinearMap map,
      double scale,
      double[] offsets,
      int from,
      int to,
      LaneArray w,
      LaneArray target);

  static MapKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatMapKernel();
      case DOUBLE -> new DoubleMapKernel();
      case SCALAR -> new ScalarMapKernel();
    };
  }
}
