package org.potentia.pair;

import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.ArrayKernel;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;

/**
 * A numbered sequence of reward functions for both agents. In each state, with probability |c|, A's
 * reward is H's, or its mirror image if c is negative; otherwise it is drawn afresh.
 *
 * <p>H's rewards are the source's own. The fresh ones and the coins have seeds derived from its
 * seed, so all correlations share all three.
 */
final class RewardPairs {
  // Any two constants would do that users' seeds are unlikely to differ by.
  private static final long FRESH_SEED = 0x6a09e667f3bcc908L;
  private static final long COIN_SEED = 0xbb67ae8584caa73bL;

  private final RewardSource own;
  private final RewardSource fresh;
  private final RewardSource coins;
  private final double correlation;

  RewardPairs(RewardSource source, Model model, double correlation) {
    check(source.sampler(), correlation);
    this.own = source;
    this.fresh = derive(source.sampler(), FRESH_SEED);
    this.coins = derive(Rewards.uniform(0, 1).on(model), COIN_SEED);
    this.correlation = correlation;
  }

  private RewardSource derive(RewardSampler sampler, long salt) {
    return new RewardSource(sampler, own.seed() ^ salt, own.stratified());
  }

  private static void check(RewardSampler sampler, double correlation) {
    if (sampler.listed().isPresent() && correlation != 1) {
      throw new BadInputException(
              (sampler.isExhaustive() ? "each_state" : "a file of --rewards")
                  + " leaves nothing to draw afresh for A; give --correlation 1")
          .about("rewards", "correlation");
    }
    if (correlation < 0 && !sampler.isSymmetric()) {
      throw new BadInputException(
              "--correlation "
                  + correlation
                  + " mirrors rewards, which would change these rewards' distribution; give a"
                  + " symmetric one such as uniform, or a correlation of at least 0")
          .about("correlation");
    }
  }

  /** H's rewards. */
  RewardSource source() {
    return own;
  }

  /** One thread's means to fill an array for each agent. */
  final class Feed {
    private final LaneArray rewardsH;
    private final LaneArray rewardsA;
    private final LaneArray tosses;
    private final RewardFeed ownFeed;
    private final RewardFeed freshFeed;
    private final RewardFeed coinFeed;
    private final ArrayKernel kernel;
    private final int[] stateOfRow;

    Feed(LaneArray rewardsH, LaneArray rewardsA, int[] stateOfRow) {
      this.rewardsH = rewardsH;
      this.rewardsA = rewardsA;
      this.stateOfRow = stateOfRow;
      this.tosses = rewardsH.blank();
      this.ownFeed = own.feed(rewardsH, stateOfRow);
      this.freshFeed = fresh.feed(rewardsA, stateOfRow);
      this.coinFeed = coins.feed(tosses, stateOfRow);
      this.kernel = ArrayKernel.of(rewardsH.type());
    }

    void fill(long firstSample) {
      double chance = Math.abs(correlation);
      ownFeed.fill(firstSample);
      if (chance < 1) {
        freshFeed.fill(firstSample);
      }
      if (chance > 0 && chance < 1) {
        coinFeed.fill(firstSample); // Otherwise they stay 0, which decides as any toss would.
      }
      kernel.copySome(rewardsH, correlation < 0, tosses, chance, rewardsA);
    }

    /** An agent's rewards by row, for the samples of the batch in hand. */
    ExactRewards exact(Agent agent) {
      ExactRewards ofH = own.exact().gathered(row -> stateOfRow[row]);
      if (agent == Agent.H || correlation == 1) {
        return ofH;
      }
      ExactRewards drawn = fresh.exact().gathered(row -> stateOfRow[row]);
      return new ExactRewards(
          sample -> combine(sample, ofH.sample(sample), drawn.sample(sample)), ofH.error(), false);
    }

    private ExactVector combine(long sample, ExactVector ofH, ExactVector drawn) {
      int lane = (int) (sample % tosses.width());
      double low = own.sampler().low();
      BigFraction range = Rationals.of(low + own.sampler().range()).subtract(Rationals.of(low));
      return new ExactVector() {
        @Override
        public <T> IntFunction<T> in(Arithmetic<T> numbers) {
          IntFunction<T> afresh = drawn.in(numbers);
          IntFunction<T> same = ofH.in(numbers);
          // Mirroring cancels digits, so it comes before any rounding.
          IntFunction<BigFraction> whole = ofH.in(Fractions.FRACTIONS);
          return row ->
              tosses.get(row, lane) >= Math.abs(correlation)
                  ? afresh.apply(row)
                  : correlation > 0
                      ? same.apply(row)
                      : numbers.of(range.subtract(whole.apply(row)));
        }
      };
    }
  }
}
