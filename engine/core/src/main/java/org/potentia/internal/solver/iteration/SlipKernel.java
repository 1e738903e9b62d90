package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Sweeps over the entries of {@link StencilOperator}. It takes no drift, and values in [0, 1]. */
interface SlipKernel {
  /** How many rows a strip has. */
  int STRIP = 4;

  /** See {@link BackupKernel#sweep}. */
  void sweep(
      long[] entries,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Residuals residuals);

  /** Backs up entries of one stencil in place, and measures no residuals. */
  void sweepRows(long[] entries, int stencil, LaneArray rewards, LaneArray values);

  /**
   * Like {@link #sweepRows}, for strips: rows side by side, each of which shares two neighbours
   * with the next, as along a grid's diagonal. A strip packs the address of its first row, and then
   * those of the two lines of rows beside it.
   */
  void sweepStrips(long[] strips, int stencil, LaneArray rewards, LaneArray values);

  static SlipKernel of(LaneType type, LaneArray weights) {
    return switch (type) {
      case FLOAT -> new FloatSlipKernel(weights);
      case DOUBLE -> new DoubleSlipKernel(weights);
      case SCALAR -> new ScalarSlipKernel(weights);
    };
  }
}
