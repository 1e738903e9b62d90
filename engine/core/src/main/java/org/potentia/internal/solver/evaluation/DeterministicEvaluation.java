package org.potentia.internal.solver.evaluation;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.policy.CycleValue;

/**
 * A step of policy iteration in a deterministic model. There every path ends in a cycle, so a
 * policy's values follow exactly in one visit to each row.
 */
final class DeterministicEvaluation {
  private static final int UNSEEN = -1;
  private static final int DONE = -2;

  private final double gamma;
  private final ResponseKernel kernel;
  private final LaneArray rewards;
  private final LaneArray values;
  private final LaneArray rowNumbers;
  private final LaneArray successors;
  private final int[] path;

  /** By row: its place on the path, if it is on it. */
  private final int[] place;

  DeterministicEvaluation(double gamma, ResponseKernel kernel, ResponseArrays arrays) {
    this.gamma = gamma;
    this.kernel = kernel;
    this.rewards = arrays.rewards;
    this.values = arrays.values;
    this.rowNumbers = values.blank();
    this.successors = values.blank();
    this.path = new int[values.rows()];
    this.place = new int[values.rows()];
    for (int row = 0; row < values.rows(); row++) {
      ResponseArrays.fill(rowNumbers, row, row);
    }
  }

  /** In the lanes whose bits are set, finds the values of the last look ahead's best choices. */
  void follow(long lanes) {
    kernel.findSuccessors(rowNumbers, successors);
    for (int lane = 0; lane < values.width(); lane++) {
      if ((lanes >>> lane & 1) != 0) {
        evaluate(lane);
      }
    }
  }

  private void evaluate(int lane) {
    Arrays.fill(place, UNSEEN);
    for (int start = 0; start < place.length; start++) {
      int length = 0;
      int row = start;
      while (place[row] == UNSEEN) {
        place[row] = length;
        path[length++] = row;
        row = (int) (successors.get(row, lane) + 0.5);
      }
      double value =
          place[row] == DONE
              ? values.get(row, lane)
              : CycleValue.of(rewards, lane, gamma, path, place[row], length);
      while (length > 0) {
        row = path[--length];
        value = (1 - gamma) * rewards.get(row, lane) + gamma * value;
        values.set(row, lane, value);
        place[row] = DONE;
      }
    }
  }
}
