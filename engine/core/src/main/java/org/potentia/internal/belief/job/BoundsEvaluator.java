package org.potentia.internal.belief.job;

import java.util.Arrays;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.lanes.RowKernel;

/**
 * Measures a lower and an upper bound on some numbers of each sample. Its quantities are the lower
 * bounds, the upper bounds, and then the slack by which each may still be wrong.
 */
class BoundsEvaluator implements BatchEvaluator {
  final ValueBounds valueBounds;
  final RowKernel kernel;
  final Mixtures.Mixer lower;
  final Mixtures.Mixer upper;

  /** By hidden state, since the last drain. */
  final double[] rewardSums;

  private final boolean hasGap;
  private final int count;
  private final double[] sums;
  private double slack;

  /** Takes the way from the values of the roots' choices to the numbers. */
  BoundsEvaluator(ValueBounds valueBounds, boolean hasGap, Mixtures numbers) {
    this.valueBounds = valueBounds;
    this.hasGap = hasGap;
    kernel = RowKernel.of(valueBounds.rewards().type(), valueBounds.width());
    upper = numbers.mixer(valueBounds.rewards());
    lower = hasGap ? numbers.mixer(valueBounds.rewards()) : upper;
    rewardSums = new double[valueBounds.rewards().rows()];
    count = numbers.rows();
    sums = new double[quantities(count)];
  }

  static int quantities(int numbers) {
    return 2 * numbers + 1;
  }

  /** A number's sum since the last drain, midway between its bounds. */
  final double midwaySum(int number) {
    return (sums[number] + sums[count + number]) / 2;
  }

  /** The most by which that sum can be wrong. */
  final double errorSum(int number) {
    return Math.max(0, sums[count + number] - sums[number]) / 2 + sums[2 * count];
  }

  /** The largest error of a point midway between two bounds. */
  @Override
  public double measure(long firstSample, int lanes) {
    valueBounds.solve(firstSample);

    slack = valueBounds.slack();
    upper.apply(valueBounds.upper());
    double gap = 0;
    if (hasGap) {
      lower.apply(valueBounds.lower());
      for (int row = 0; row < count; row++) {
        for (int lane = 0; lane < lanes; lane++) {
          gap = Math.max(gap, upper.result().get(row, lane) - lower.result().get(row, lane));
        }
      }
    }
    return gap / 2 + slack;
  }

  @Override
  public void add(int fromLane, int toLane) {
    kernel.addSums(lower.result(), fromLane, toLane, sums, 0);
    kernel.addSums(upper.result(), fromLane, toLane, sums, count);
    kernel.addSums(valueBounds.rewards(), fromLane, toLane, rewardSums, 0);
    sums[2 * count] += slack * (toLane - fromLane);
  }

  @Override
  public void drainTo(double[] target) {
    System.arraycopy(sums, 0, target, 0, sums.length);
    Arrays.fill(sums, 0);
    Arrays.fill(rewardSums, 0);
  }

  @Override
  public final double sweeps() {
    return valueBounds.batch().sweeps();
  }
}
