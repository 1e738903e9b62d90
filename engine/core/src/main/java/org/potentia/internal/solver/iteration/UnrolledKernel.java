package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;

/**
 * Backs up rows of one {@link Shape} with no branch, and gives the bytes that a {@link
 * SparseKernel} would. It is public because its subclasses have loaders of their own, and a class
 * because a call through an interface costs more.
 */
public abstract class UnrolledKernel {
  protected UnrolledKernel() {}

  /**
   * Backs up the rows that {@link Shape#entries} listed.
   *
   * @param firstWeight where their stencil starts in the weights, if they all have the same one
   */
  public abstract void sweep(
      long[] entries,
      Object weights,
      int firstWeight,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      LaneArray residuals);
}
