package org.potentia.internal.solver.policy;

import org.potentia.internal.lanes.LaneArray;

/** The normalised value of going round a cycle for ever. */
public final class CycleValue {
  private CycleValue() {}

  /**
   * The mean of a lane's rewards at the rows {@code path[from]} to {@code path[to - 1]}, weighted
   * by γ^t, which cancels nothing.
   */
  public static double of(LaneArray rewards, int lane, double gamma, int[] path, int from, int to) {
    double sum = 0;
    double weight = 0;
    for (int step = to - 1; step >= from; step--) {
      sum = rewards.get(path[step], lane) + gamma * sum;
      weight = 1 + gamma * weight;
    }
    return sum / weight;
  }
}
