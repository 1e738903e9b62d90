package org.potentia.internal.belief.job;

import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

/** Sums POWER in the underlying MDP over any ranges of samples, in batches of its own width. */
final class FullSight {
  private final PowerEvaluator evaluator;
  private final int width;
  private final double[] sums;
  private long solved = -1;

  FullSight(RewardSource source, Plan plan) {
    evaluator = new PowerEvaluator(source, plan);
    width = plan.width();
    sums = new double[2 * plan.problem().mdp().stateCount()];
  }

  /** Adds samples {@code from} to {@code to - 1}. */
  void add(long from, long to) {
    for (long first = from & -width; first < to; first += width) {
      if (first != solved) {
        evaluator.measure(first, width);
        solved = first;
      }
      evaluator.add((int) Math.max(0, from - first), (int) Math.min(width, to - first));
    }
  }

  /** The sums by state. They start again from zero. */
  double[] drain() {
    evaluator.drainTo(sums);
    return sums;
  }
}
