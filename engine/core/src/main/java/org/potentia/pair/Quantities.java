package org.potentia.pair;

import org.potentia.internal.estimate.Tally;

/**
 * Where each number lies in a pair's tally. Beside the totals, both agents' POWER is kept apart for
 * a few <em>groups</em> of samples, whose spread gives the error of the {@link Alignment}.
 */
record Quantities(int states) {
  static final int GROUPS = 8;

  static final int UNDECIDED = 0;
  static final int UNSETTLED = 1;
  private static final int FIRST_GROUP_SIZE = 2;
  private static final int FIRST_BY_STATE = FIRST_GROUP_SIZE + GROUPS;

  /** H's POWER, A's, and H's baseline. */
  private static final int TOTALS = 3;

  /**
   * The most that solving can move a mean of POWER. An undecided sample may have followed the wrong
   * policy, and so be anywhere in the range.
   */
  static double solverError(Tally tally) {
    return tally.errorBound() + tally.mean(UNDECIDED);
  }

  int count() {
    return Math.addExact(FIRST_BY_STATE, Math.multiplyExact(TOTALS + 2 * GROUPS, states));
  }

  int power(Agent agent, int state) {
    return byState(agent == Agent.H ? 0 : 1, state);
  }

  int baseline(int state) {
    return byState(2, state);
  }

  /** 1 for a sample in the group, and 0 for any other. */
  static int member(int group) {
    return FIRST_GROUP_SIZE + group;
  }

  /** POWER for a sample in the group, and 0 for any other. */
  int power(Agent agent, int state, int group) {
    return power(agent, state) + (TOTALS + 2 * group) * states;
  }

  private int byState(int series, int state) {
    return FIRST_BY_STATE + series * states + state;
  }
}
