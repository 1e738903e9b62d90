package org.potentia.solver.limit;

import java.util.Optional;
import org.potentia.lanes.LaneArray;

/** Guesses an optimal policy for a lane of a solved batch, from which policy iteration starts. */
interface Guide {
  /**
   * Comes before the guesses for a batch's lanes. Returns values that are highest near the best
   * recurrent class, if it has such.
   */
  default Optional<LaneArray> prepare(int lanes) {
    return Optional.empty();
  }

  void suggest(int lane, int[] policy);
}
