package org.potentia.solver.iteration;

import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;

/** Sweeps over {@link SparseBackups}. */
interface SparseKernel {
  /** See {@link BackupKernel#sweep}. One program serves every order of the rows. */
  void sweep(
      int[] order, int from, int to, LaneArray rewards, LaneArray in, LaneArray out, Trace trace);

  static SparseKernel of(LaneType type, int[] start, int[] codes, double[] weights, double gamma) {
    return switch (type) {
      case FLOAT -> new FloatSparseKernel(start, codes, weights, gamma);
      case DOUBLE -> new DoubleSparseKernel(start, codes, weights, gamma);
      case SCALAR -> new ScalarSparseKernel(start, codes, weights, gamma);
    };
  }
}
