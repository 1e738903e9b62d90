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
  private final Sweeps kernel;
  private final LaneArray rewards;
  private final LaneArray values;
  private final LaneArray rowNumbers;
  private final LaneArray successors;
  private final int[] path;

  /** One lane by row, compact for the cache: the next row, and the reward's part or the value. */
  private final int[] next;

  private final double[] own;

  /** By row: its place on the path, if it is on it. */
  private final int[] place;

  DeterministicEvaluation(double gamma, Sweeps kernel, LaneArray rewards, LaneArray values) {
    this.gamma = gamma;
    this.kernel = kernel;
    this.rewards = rewards;
    this.values = values;
    this.rowNumbers = values.blank();
    this.successors = values.blank();
    this.path = new int[values.rows()];
    this.next = new int[values.rows()];
    this.own = new double[values.rows()];
    this.place = new int[values.rows()];
    for (int row = 0; row < values.rows(); row++) {
      ResponseArrays.fill(rowNumbers, row, row);
    }
  }

  /** In the lanes whose bits are set, finds the values of the best choices. */
  void follow(long lanes) {
    kernel.findSuccessors(rowNumbers, successors);
    for (int lane = 0; lane < values.width(); lane++) {
      if ((lanes >>> lane & 1) != 0) {
        evaluate(lane);
      }
    }
  }

  private void evaluate(int lane) {
    for (int row = 0; row < next.length; row++) {
      next[row] = (int) (successors.get(row, lane) + 0.5);
      own[row] = (1 - gamma) * rewards.get(row, lane);
    }
    Arrays.fill(place, UNSEEN);
    for (int start = 0; start < place.length; start++) {
      int length = 0;
      int row = start;
      while (place[row] == UNSEEN) {
        place[row] = length;
        path[length++] = row;
        row = next[row];
      }
      double value =
          place[row] == DONE
              ? own[row]
              : CycleValue.of(rewards, lane, gamma, path, place[row], length);
      while (length > 0) {
        row = path[--length];
        value = own[row] + gamma * value;
        own[row] = value;
        place[row] = DONE;
      }
    }
    for (int row = 0; row < own.length; row++) {
      values.set(row, lane, own[row]);
    }
  }
}
