package org.potentia.internal.estimate;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.TDistribution;
import org.potentia.estimate.Interval;
import org.potentia.internal.reward.RewardSource;
import org.potentia.reward.RewardSampler;

/**
 * A tally's means, with 95% intervals that allow for values too rare to have been seen. {@code
 * docs/methods/accuracy.md} derives the rule.
 */
public final class Means {
  /** The chance of missing on one side. */
  private static final double TAIL = 0.025;

  /** An exponential tail skews a mean as one unseen value this many deviations away would. */
  private static final double EXPONENTIAL_TAIL = 3;

  /** With fewer samples, their deviation is too rough to set the scale of a tail. */
  private static final int FEWEST_FOR_TAIL = 10;

  private final Tally tally;
  private final RewardSampler sampler;
  private final DoubleUnaryOperator drawError;
  private final double quantile;
  private final boolean exact;
  private final boolean logConcave;

  /** In units, the most by which a best average of rewards differs between samples. */
  private final double variation;

  /** The most that values which were never seen can make up of the distribution. */
  private final double unseenShare;

  public Means(Tally tally, RewardSource source) {
    this.tally = tally;
    this.sampler = source.sampler();
    this.drawError = sampler.averageDrawError();
    this.exact = source.isExact(tally.samples());
    this.logConcave = sampler.isLogConcave();
    this.variation =
        sampler.range() == 0 ? 0 : sampler.variation(tally.samples()) / sampler.range();
    this.unseenShare = -StrictMath.expm1(StrictMath.log(TAIL) / (double) tally.samples());
    double freedom = tally.degreesOfFreedom();
    this.quantile =
        freedom > 0 ? TDistribution.of(freedom).inverseSurvivalProbability(TAIL) : Double.NaN;
  }

  public Tally tally() {
    return tally;
  }

  /** Of a quantity that is an average of rewards, back in the rewards' own scale. */
  public Interval ofRewards(int quantity) {
    return toRewards(within(quantity, 0, 1, reach(quantity), reach(quantity)));
  }

  /**
   * How far, in units, a sample of an average of rewards is taken to lie from the mean at most. It
   * is more than the rewards vary if samples are seen to, as where another agent steers.
   */
  private double reach(int quantity) {
    double seen = tail(quantity);
    return seen < 1 - variation ? variation + seen : 1;
  }

  /**
   * Of the best of some averages of rewards, as one agent's POWER is. That is convex in the
   * rewards, so under log-concave ones its lower tail is at most exponential (Prékopa, 1973).
   */
  public Interval ofOptimum(int quantity) {
    return ofOptimum(quantity, 0, 1);
  }

  /** Like {@link #ofOptimum(int)}, where every sample is known to lie between these units. */
  public Interval ofOptimum(int quantity, double least, double most) {
    return toRewards(within(quantity, 0, 1, below(quantity, least), above(quantity, most)));
  }

  /**
   * Of the difference between two {@linkplain #ofOptimum optima}, which are the other two
   * quantities, back in the rewards' own scale.
   */
  public Interval ofDifference(int quantity, int first, int second) {
    double below = below(first, 0) + above(second, 1);
    double above = above(first, 1) + below(second, 0);
    return within(quantity, -1, 1, below, above)
        .mapped(0, sampler.range())
        .widened(drawError(ofOptimum(first)) + drawError(ofOptimum(second)));
  }

  /** Of a distance between two averages of rewards, back in the rewards' own scale. */
  public Interval ofGap(int quantity) {
    double reach = Math.min(1, variation + reach(quantity));
    return within(quantity, 0, 1, reach, reach)
        .mapped(0, sampler.range())
        .widened(2 * sampler.drawError());
  }

  public Interval ofProbability(int quantity) {
    return within(quantity, 0, 1, 1, 1);
  }

  /** How far below its mean an optimum's unseen values are taken to lie. */
  private double below(int quantity, double least) {
    double below = Math.clamp(tally.mean(quantity) - least, 0, variation);
    return logConcave && tally.samples() >= FEWEST_FOR_TAIL
        ? Math.min(below, tail(quantity))
        : below;
  }

  private double above(int quantity, double most) {
    return Math.clamp(most - tally.mean(quantity), 0, variation);
  }

  private double tail(int quantity) {
    return exact
        ? 0
        : EXPONENTIAL_TAIL * tally.standardError(quantity) * Math.sqrt((double) tally.samples());
  }

  private Interval toRewards(Interval units) {
    Interval rewards = units.mapped(sampler.low(), sampler.range());
    return rewards.widened(drawError(rewards));
  }

  private double drawError(Interval rewards) {
    return drawError.applyAsDouble(rewards.low() - sampler.range() * tally.errorBound());
  }

  /** For a quantity in [least, most] whose unseen values lie at most so far from the mean. */
  private Interval within(int quantity, double least, double most, double below, double above) {
    double mean = Math.clamp(tally.mean(quantity), least, most);
    if (exact) {
      return new Interval(mean, 0, mean, mean);
    }
    double error = tally.standardError(quantity);
    if (Double.isNaN(error)) {
      return new Interval(mean, error, least, most);
    }
    return new Interval(
        mean,
        error,
        Math.max(least, mean - margin(error, Math.min(below, mean - least))),
        Math.min(most, mean + margin(error, Math.min(above, most - mean))));
  }

  /**
   * Gaffke's (2005) bound, from the moments: one more sample at the given distance shifts the mean,
   * and its uncertain weight adds to Student's margin in quadrature. If all samples agree, this is
   * Clopper and Pearson's bound.
   */
  private double margin(double error, double distance) {
    double shift = distance / ((double) tally.samples() + 1);
    double seen = quantile * error;
    double unseen = distance * unseenShare - shift;
    return shift + Math.sqrt(seen * seen + unseen * unseen);
  }
}
