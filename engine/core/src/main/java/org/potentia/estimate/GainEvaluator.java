package org.potentia.estimate;

import org.potentia.internal.estimate.ExcessEvaluator;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

/**
 * Measures POWER at γ = 1. There the normalised values repeat POWER and are not reported, so the
 * first state's also carries the excess, and the tally needs no further quantity.
 */
final class GainEvaluator extends ExcessEvaluator {
  GainEvaluator(RewardSource source, Plan plan, RowGroups rows) {
    super(source, plan, rows);
  }

  /** What to add to the tally's bound, in the sampler's units. */
  static double meanExcess(Tally tally) {
    double excess = tally.mean(tally.quantities() / 2) - tally.mean(0);
    return excess > 0 ? excess : 0;
  }

  @Override
  public void drainTo(double[] target) {
    super.drainTo(target);
    target[target.length / 2] += drainExcess();
  }
}
