package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;

/** The passes that a {@link ResponseIteration} makes. */
interface Sweeps {
  /**
   * Backs up each value in place, with self-loops in closed form. Gauges {@link
   * ResponseArrays#CHANGE}.
   */
  void sweep(boolean backward);

  /**
   * Finds where each row's best choice leads, if choices have one outcome.
   *
   * @param rowNumbers holds in each row that row's number
   */
  void findSuccessors(LaneArray rowNumbers, LaneArray successors);
}
