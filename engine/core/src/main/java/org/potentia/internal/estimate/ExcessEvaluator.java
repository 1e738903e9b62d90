package org.potentia.internal.estimate;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

/**
 * Measures POWER where a rare sample can miss the tolerance by far. Such a sample is to widen the
 * bound on the mean by just its share, so its excess is tallied and not reported as a bound.
 */
public class ExcessEvaluator extends PowerEvaluator {
  private final double tolerance;
  private final double[] excess;
  private double excessSum;

  protected ExcessEvaluator(RewardSource source, Plan plan, @Nullable RowGroups rows) {
    super(source, plan, rows);
    tolerance = plan.problem().tolerance();
    excess = new double[plan.width()];
  }

  /**
   * The bound on a mean's error in the rewards' own scale, where the excess is the last quantity.
   */
  public static double error(RewardSource source, Tally tally) {
    double excess = tally.samples() == 0 ? 0 : tally.mean(tally.quantities() - 1);
    return source.rewardError(tally.errorBound() + excess);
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

  /** Returns the samples' excess over the tolerance, and starts again from zero. */
  protected final double drainExcess() {
    double sum = excessSum;
    excessSum = 0;
    return sum;
  }
}
