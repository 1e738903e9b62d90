package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.policy.CycleValue;

/**
 * A step of policy iteration in a deterministic model. There every path ends in a cycle, so a
 * policy's values follow exactly in one visit to each row.
 */
final class DeterministicEvaluation {
  private final double gamma;
  private final Sweeps kernel;
  private final LaneArray rewards;
  private final LaneArray values;
  private final LaneArray rowNumbers;
  private final LaneArray successors;

  /** The rows that are on no cycle, each before its successor, and then each cycle in turn. */
  private final int[] order;

  /** One lane by row, compact for the cache: the next row, and the reward's part or the value. */
  private final int[] next;

  private final double[] own;

  /** By row, how many of the rows that lead to it have yet to be put in order. */
  private final int[] waiting;

  DeterministicEvaluation(double gamma, Sweeps kernel, LaneArray rewards, LaneArray values) {
    this.gamma = gamma;
    this.kernel = kernel;
    this.rewards = rewards;
    this.values = values;
    this.rowNumbers = values.blank();
    this.successors = values.blank();
    this.order = new int[values.rows() + 1];
    this.next = new int[values.rows()];
    this.own = new double[values.rows()];
    this.waiting = new int[values.rows()];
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
      waiting[next[row]]++;
    }
    int paths = orderPaths();
    for (int start = 0, end = paths; end < next.length; start++) {
      int first = end;
      for (int row = start; waiting[row] != 0; row = next[row]) {
        waiting[row] = 0;
        order[end++] = row;
      }
      if (end > first) {
        own[start] = CycleValue.of(rewards, lane, gamma, order, first, end);
        backUp(first + 1, end);
      }
    }
    backUp(0, paths);
    for (int row = 0; row < own.length; row++) {
      values.set(row, lane, own[row]);
    }
  }

  /**
   * Orders the rows that are on no cycle (Kahn, 1962), and returns their number. It counts in place
   * of branching, since the processor cannot predict where a sample's paths end.
   */
  private int orderPaths() {
    int end = 0;
    for (int row = 0; row < next.length; row++) {
      order[end] = row;
      end += (waiting[row] - 1) >>> 31;
    }
    for (int at = 0; at < end; at++) {
      int row = next[order[at]];
      order[end] = row;
      end += (--waiting[row] - 1) >>> 31;
    }
    return end;
  }

  private void backUp(int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      own[order[at]] += gamma * own[next[order[at]]];
    }
  }
}
