package org.potentia.estimate;

import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

/**
 * Measures POWER at γ = 1, where a rare sample can miss the tolerance by far. Such a sample widens
 * the bound on the mean by just its share.
 *
 * <p>At γ = 1 the normalised values repeat POWER and are not reported. So the first row's also
 * carries each sample's excess over the tolerance, and the tally needs no further quantity.
 */
final class GainEvaluator extends PowerEvaluator {
  private final double tolerance;
  private final double[] excess;
  private double excessSum;

  GainEvaluator(RewardSource source, Plan plan, RowGroups rows) {
    super(source, plan, rows);
    tolerance = plan.problem().tolerance();
    excess = new double[plan.width()];
  }

  /** What to add to the tally's bound, in the sampler's units. */
  static double meanExcess(Tally tally) {
    double excess = tally.mean(tally.quantities() / 2) - tally.mean(0);
    return excess > 0 ? excess : 0;
  }

  @Override
  public double measure(long firstSample, int lanes) {
    double bound = super.measure(firstSample, lanes);
    for (int lane = 0; lane < lanes; lane++) {
      excess[lane] = bound <= tolerance ? 0 : Math.max(0, batch().bound(lane) - tolerance);
    }
    return Math.min(bound, tolerance);
  }

  @Override
  public void add(int fromLane, int toLane) {
    super.add(fromLane, toLane);
    for (int lane = fromLane; lane < toLane; lane++) {
      excessSum += excess[lane];
    }
  }

  @Override
  public void drainTo(double[] target) {
    super.drainTo(target);
    target[target.length / 2] += excessSum;
    excessSum = 0;
  }
}
