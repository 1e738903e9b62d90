package org.potentia.belief;

import org.potentia.lanes.LaneArray;

/**
 * A {@link Controller} for each lane of one vector. Each thread needs its own. Values are
 * normalised, and have the controller's rows.
 */
interface ControllerKernel {
  /** Gives each node the action that these values make best at its belief. */
  void choose(LaneArray values);

  /**
   * Takes one step of the controllers last chosen.
   *
   * @param changes receives the least change of any value in row 0, and the greatest in row 1
   */
  void sweep(LaneArray rewards, LaneArray values, LaneArray next, LaneArray changes);

  /** Moves the values on by a multiple of their change since {@code earlier}, within [0, 1]. */
  void extrapolate(LaneArray values, LaneArray earlier, double factor);
}
