package org.potentia.internal.solver.limit.series;

import java.util.Optional;
import org.potentia.internal.lanes.LaneArray;

/** Guesses an optimal policy for a lane of a solved batch, from which policy iteration starts. */
public interface PolicyGuess {
  /**
   * Comes before the guesses for a batch's lanes. Returns values that are highest near the best
   * recurrent class, if it has such.
   */
  default Optional<LaneArray> prepare(int lanes) {
    return Optional.empty();
  }

  void suggest(int lane, int[] policy);
}
