package org.potentia.solver;

import org.potentia.lanes.LaneArray;

/**
 * Bellman backups for any model, one vector a row. Each solves for the state's own self-loops, so
 * that right after it the state's residual is zero, up to rounding.
 */
interface BackupKernel {
  /**
   * Backs up the rows {@code order[from]} to {@code order[to - 1]}, or the reverse. With {@code in}
   * and {@code out} the same array this is a Gauss-Seidel sweep, and otherwise a Jacobi sweep.
   *
   * @param trace gives the drift, and receives the changes, lane by lane
   */
  void sweep(
      int[] order,
      int from,
      int to,
      boolean backward,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Trace trace);
}
