package org.potentia.internal.theory.sample;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Reward;

/** Scores each sample by an {@link ExactComparison}. */
final class ExactScorer implements Scorer {
  /** Discrete rewards repeat, and their ties are the slow judgements. */
  private static final int REMEMBERED = 4096;

  private final ExactComparison comparison;

  private final RewardSource source;
  private final Draws draws;
  private final ExactRewards exact;
  private final BigFraction low;
  private final Map<DoubleList, Score> known = new HashMap<>();

  ExactScorer(ExactComparison comparison, RewardSource source, int stateCount, int width) {
    this.comparison = comparison;

    this.source = source;
    draws = new Draws(source.sampler(), source.bits(LaneType.SCALAR), stateCount, width);
    exact = source.exact();
    low = Rationals.of(source.sampler().low());
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    double[][] units = draws.draw(firstSample);
    for (int lane = 0; lane < lanes; lane++) {
      double[] reward = new double[units.length];
      for (int state = 0; state < reward.length; state++) {
        reward[state] = source.reward(units[state][lane]);
      }
      DoubleList key = DoubleArrayList.wrap(reward);
      Score score = known.get(key);
      scores[lane] = score == null ? judge(reward, firstSample + lane) : score;
      if (exact.discrete() && known.size() < REMEMBERED) {
        known.put(key, scores[lane]);
      }
    }
    return 0;
  }

  private Score judge(double[] reward, long sample) {
    // Eight ulps of this cover the way through units, and the rewards' relative error.
    double size = 32 * (Math.abs(source.sampler().low()) + source.sampler().range());
    IntFunction<BigFraction> fractions =
        state -> low.add(exact.sample(sample).in(Fractions.FRACTIONS).apply(state));
    ExactComparison.Result result = comparison.judge(new Reward(reward, size, fractions));
    return new Score(scaled(result.first()), scaled(result.second()), Call.of(result.sign()));
  }

  private double scaled(double score) {
    if (comparison.givesProbabilities()) {
      return score;
    }
    return source.sampler().range() == 0
        ? 0
        : (score - source.sampler().low()) / source.sampler().range();
  }
}
