package org.potentia.internal.solver.limit.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.internal.solver.ranking.InputError;
import org.potentia.internal.solver.ranking.KnownRankings;
import org.potentia.model.Mdp;

/**
 * Ranks actions at γ = 0 or 1, where the values are only the first term of a series. They settle
 * what they can in all lanes at once, and a subclass takes each lane that is still contested. Where
 * its doubles leave a doubt, {@link ExactRanking} takes over.
 */
public abstract class LimitRanker implements Ranker {
  final Batch batch;
  final Mdp mdp;
  final ExactRewards rewards;
  private final KnownRankings known;
  private final double inputError;
  final Lookahead lookahead;
  private @Nullable ExactRanking exact;

  LimitRanker(Batch batch, ExactRewards rewards) {
    this.batch = batch;
    this.mdp = batch.problem().mdp();
    this.rewards = rewards;
    this.known = new KnownRankings(batch.problem(), rewards);
    this.inputError = InputError.of(batch.problem(), rewards);
    this.lookahead = new Lookahead(batch.problem().structure(), batch.values());
  }

  public static LimitRanker of(Batch batch, ExactRewards rewards) {
    return batch.problem().gamma() == 0
        ? new LexicographicRanker(batch, rewards)
        : new BlackwellRanker(batch, rewards);
  }

  abstract ActionStatus status();

  /** The policy that the last {@link #call} ended with. */
  abstract int[] policy();

  /** Makes the {@link #status} for one lane in doubles, or returns false if it cannot. */
  abstract boolean call(int lane, double[] rounded, ExactVector exact);

  /** The last term of the series that counts. */
  int lastTerm() {
    return ExactRanking.ALL_TERMS;
  }

  /** Makes the {@link #status} from an exact ranking. */
  void adopt(ExactRanking exact, double[] rounded) {
    status().adopt(exact, lastTerm());
  }

  /**
   * Ranks all lanes as far as bounds allow, and returns those that are still contested.
   *
   * @param error a bound on the error of the values
   */
  long rankInLanes(int lanes, double error, long[] sure, long[] possible) {
    return lookahead.rank(batch.values(), error, lanes, sure, possible);
  }

  @Override
  public final void rank(long firstSample, int lanes, long[] sure, long[] possible) {
    long contested = rankInLanes(lanes, batch.valueBound() + inputError, sure, possible);
    for (; contested != 0; contested &= contested - 1) {
      int lane = Long.numberOfTrailingZeros(contested);
      if (!known.recall(firstSample + lane, lane, sure, possible)) {
        rankLane(rewards.sample(firstSample + lane), lane, sure, possible);
      }
    }
  }

  private void rankLane(ExactVector sample, int lane, long[] sure, long[] possible) {
    double[] rounded = batch.problem().structure().byState(batch.rewards(), lane);
    boolean called = call(lane, rounded, sample);
    boolean easy = called && !status().hasDoubt();
    if (!easy && exact().solve(sample, possible, lane, policy(), lastTerm())) {
      adopt(exact(), rounded);
      called = true;
      easy = exact().wasEasy();
    }
    if (called) {
      status().write(lane, sure, possible);
    }
    if (easy) {
      known.remember(lane, sure);
    }
  }

  private ExactRanking exact() {
    if (exact == null) {
      exact = new ExactRanking(batch.problem().structure(), batch.problem().gamma());
    }
    return exact;
  }
}
