package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Sweeps over {@link SparseOperator}. */
interface SparseKernel {
  /** See {@link BackupKernel#sweep}. One program serves every order of the rows. */
  void sweep(
      int[] order,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Residuals residuals);

  static SparseKernel of(LaneType type, int[] start, int[] codes, double[] weights, double gamma) {
    return switch (type) {
      case FLOAT -> new FloatSparseKernel(start, codes, weights, gamma);
      case DOUBLE -> new DoubleSparseKernel(start, codes, weights, gamma);
      case SCALAR -> new ScalarSparseKernel(start, codes, weights, gamma);
    };
  }
}
