package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;

/**
 * Bellman backups for any model. Each solves for the state's own self-loops, so that right after it
 * the state's residual is zero, up to rounding.
 */
interface BackupKernel {
  /**
   * Backs up the rows at places {@code from} to {@code to - 1} of the kernel's order. With {@code
   * in} and {@code out} the same array this is a Gauss-Seidel sweep, and otherwise a Jacobi sweep.
   *
   * @param residuals gives the drift, and receives the changes, lane by lane
   */
  void sweep(int from, int to, LaneArray rewards, LaneArray in, LaneArray out, Residuals residuals);
}
