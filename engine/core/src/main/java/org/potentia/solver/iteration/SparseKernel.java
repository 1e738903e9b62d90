package org.potentia.solver.iteration;

import org.potentia.lanes.LaneArray;

/** Sweeps over {@link SparseBackups}. */
interface SparseKernel {
  /** See {@link BackupKernel#sweep}. One program serves every order of the rows. */
  void sweep(
      int[] order, int from, int to, LaneArray rewards, LaneArray in, LaneArray out, Trace trace);
}
