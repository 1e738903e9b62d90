package org.potentia.solver;

import org.potentia.lanes.LaneArray;

/** Expected next values, straight from the model's transitions. */
interface LookaheadKernel {
  /** Sets each row of {@code best} to the largest expected next value over the state's actions. */
  void findBest(LaneArray values, LaneArray best);

  /**
   * Marks the optimal actions, as {@link Batch#rank} describes.
   *
   * @param byAction scratch, with a vector for each action of a state
   * @param doubt a bound on the error of a difference between two actions' expected next values
   * @return a bit for each lane in which some call is undecided
   */
  long rank(LaneArray values, LaneArray byAction, double doubt, long[] sure, long[] possible);
}
