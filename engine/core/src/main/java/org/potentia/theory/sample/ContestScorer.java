package org.potentia.theory.sample;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.HashMap;
import java.util.Map;
import org.potentia.lanes.LaneType;
import org.potentia.reward.RewardSource;
import org.potentia.theory.vote.Contest;

/** Scores each sample by an exact contest. */
final class ContestScorer implements Scorer {
  /** Discrete rewards repeat, and their ties are the slow judgements. */
  private static final int REMEMBERED = 4096;

  private static final int TYPED_DIGITS = 12;

  private final Contest contest;

  private final RewardSource source;
  private final Draws draws;
  private final double decimalScale;
  private final Map<DoubleList, Score> known = new HashMap<>();

  ContestScorer(Contest contest, RewardSource source, int stateCount, int width) {
    this.contest = contest;

    this.source = source;
    draws = new Draws(source.sampler(), source.bits(LaneType.SCALAR), stateCount, width);
    double size = Math.abs(source.sampler().low()) + source.sampler().range();
    decimalScale = StrictMath.pow(10, TYPED_DIGITS - Math.ceil(StrictMath.log10(size)));
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    double[][] units = draws.draw(firstSample);
    for (int lane = 0; lane < lanes; lane++) {
      double[] reward = new double[units.length];
      for (int state = 0; state < reward.length; state++) {
        reward[state] = reward(units[state][lane]);
      }
      DoubleList key = DoubleArrayList.wrap(reward);
      Score score = known.get(key);
      scores[lane] = score == null ? judge(reward) : score;
      if (known.size() < REMEMBERED) {
        known.put(key, scores[lane]);
      }
    }
    return 0;
  }

  /**
   * Undoes the rounding that a typed reward met on its way through units, which could break a tie.
   */
  private double reward(double unit) {
    double reward = source.reward(unit);
    double typed = Math.rint(reward * decimalScale) / decimalScale;
    return Math.abs(typed - reward) <= 2 * source.conversionError() ? typed : reward;
  }

  private Score judge(double[] reward) {
    Contest.Result result = contest.judge(reward);
    return new Score(scaled(result.first()), scaled(result.second()), Call.of(result.sign()));
  }

  private double scaled(double score) {
    if (contest.givesProbabilities()) {
      return score;
    }
    return source.sampler().range() == 0
        ? 0
        : (score - source.sampler().low()) / source.sampler().range();
  }
}
