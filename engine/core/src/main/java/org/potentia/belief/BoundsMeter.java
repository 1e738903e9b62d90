package org.potentia.belief;

import java.util.Arrays;
import org.potentia.estimate.Meter;
import org.potentia.lanes.RowKernel;

/**
 * Measures a lower and an upper bound on some numbers of each sample. Its quantities are the lower
 * bounds, the upper bounds, and then the slack by which each may still be wrong.
 */
class BoundsMeter implements Meter {
  final Bracket bracket;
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
  BoundsMeter(Bracket bracket, boolean hasGap, Mixtures numbers) {
    this.bracket = bracket;
    this.hasGap = hasGap;
    kernel = RowKernel.of(bracket.rewards().type(), bracket.width());
    upper = numbers.mixer(bracket.rewards());
    lower = hasGap ? numbers.mixer(bracket.rewards()) : upper;
    rewardSums = new double[bracket.rewards().rows()];
    count = numbers.rows();
    sums = new double[quantities(count)];
  }

  static int quantities(int numbers) {
    return 2 * numbers + 1;
  }

  /** A step that sees each batch once solved. */
  void inspect(long firstSample) {}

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
    bracket.solve(firstSample);
    inspect(firstSample);
    slack = bracket.slack();
    upper.apply(bracket.upper());
    double gap = 0;
    if (hasGap) {
      lower.apply(bracket.lower());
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
    kernel.addSums(bracket.rewards(), fromLane, toLane, rewardSums, 0);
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
    return bracket.batch().sweeps();
  }
}
