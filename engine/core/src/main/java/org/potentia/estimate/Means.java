package org.potentia.estimate;

import org.apache.commons.statistics.distribution.TDistribution;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.RewardSource;

/** A tally's means, with 95% intervals that stay honest for few samples and for rare events. */
public final class Means {
  /** If n samples all agree, then with 97.5% confidence at most this many in n would differ. */
  private static final double UNSEEN = 3.69;

  /** A standard error below this share of the mean is rounding noise. */
  private static final double NOISE = 1e-7;

  private final Tally tally;
  private final RewardSampler sampler;
  private final double drawError;
  private final double quantile;

  public Means(Tally tally, RewardSource source) {
    this.tally = tally;
    this.sampler = source.sampler();
    this.drawError = sampler.drawError();
    double freedom = tally.degreesOfFreedom();
    this.quantile =
        freedom > 0 ? TDistribution.of(freedom).inverseSurvivalProbability(0.025) : Double.NaN;
  }

  public Tally tally() {
    return tally;
  }

  /** Of a quantity that is an average of rewards, back in the rewards' own scale. */
  public Interval ofRewards(int quantity) {
    return within(quantity, 0, 1).mapped(sampler.low(), sampler.range()).widened(drawError);
  }

  /** Of a difference between two averages of rewards, back in the rewards' own scale. */
  public Interval ofDifference(int quantity) {
    return within(quantity, -1, 1).mapped(0, sampler.range()).widened(2 * drawError);
  }

  public Interval ofProbability(int quantity) {
    return within(quantity, 0, 1);
  }

  /**
   * Wilson's interval at the sample size that would give the observed standard error. Near an end
   * of the range it leans inward, as the truth tends to; elsewhere it is Student's interval.
   */
  private Interval within(int quantity, double least, double most) {
    double span = most - least;
    double mean = Math.clamp((tally.mean(quantity) - least) / span, 0, 1);
    double error = tally.standardError(quantity) / span;
    double low = 0;
    double high = 1;
    if (error <= NOISE * mean || (mean * (1 - mean) == 0 && !Double.isNaN(error))) {
      double unseen = Math.min(1, UNSEEN / (double) tally.samples());
      low = Math.max(0, mean * (1 - unseen) - quantile * error);
      high = Math.min(1, mean + (1 - mean) * unseen + quantile * error);
    } else if (!Double.isNaN(error)) {
      double pull = quantile * quantile * error * error / (mean * (1 - mean));
      double centre = (mean + pull / 2) / (1 + pull);
      double reach = Math.sqrt(pull * mean * (1 - mean) + pull * pull / 4) / (1 + pull);
      low = Math.clamp(centre - reach, 0, mean);
      high = Math.clamp(centre + reach, mean, 1);
    }
    return new Interval(mean, error, low, high).mapped(least, span);
  }
}
