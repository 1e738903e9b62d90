package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;

/**
 * The numbers of one {@link BestResponse}, for a batch of samples. Each array is one vector wide.
 */
final class ResponseArrays {
  /** The gauge of the most that the last sweep moved a value. */
  static final int CHANGE = 0;

  /** Of the most that a backup would raise a value; not negative. */
  static final int RISE = 1;

  /** Of the most that a backup would lower a value; not negative. */
  static final int FALL = 2;

  /** Of the least by which an action came out behind the best. */
  static final int MARGIN = 3;

  private static final int GAUGES = 4;

  /** In [0, 1]. */
  final LaneArray rewards;

  final LaneArray values;

  /** Each row's best expected next value: its term in POWER. */
  final LaneArray power;

  /** Between a look ahead and the splitting of ties, it holds each choice's expected next value. */
  final StochasticPolicy policy;

  final LaneArray gauges;

  /** By row, the lanes in which different choices came out best. They may not truly tie. */
  final long[] level;

  ResponseArrays(InducedMdp induced, LaneArray rewards) {
    this.rewards = rewards;
    this.values = rewards.blank();
    this.power = rewards.blank();
    this.policy = new StochasticPolicy(induced.stateOfRow, induced.firstChoice, rewards.type());
    this.level = new long[induced.rows()];
    this.gauges = blank(GAUGES);
  }

  int width() {
    return rewards.width();
  }

  /** A new array of zeros for the same batch. */
  LaneArray blank(int rows) {
    return new LaneArray(rewards.type(), rows, width());
  }

  /** Sets a row to one number in all lanes. */
  static void fill(LaneArray array, int row, double value) {
    for (int lane = 0; lane < array.width(); lane++) {
      array.set(row, lane, value);
    }
  }
}
