package org.potentia.internal.solver.limit.ranking;

import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.internal.solver.ranking.StagedRanker;

/**
 * Ranks actions at γ = 0 or 1, where the values are only the first term of a series. A subclass
 * takes a contested sample in doubles. Where those leave a doubt, {@link ExactRanking} takes over.
 */
public abstract class LimitRanker extends StagedRanker {
  LimitRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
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

  /** Ranks all lanes by the batch's values, and returns those that are still contested. */
  final long rankByValues(int lanes, long[] sure, long[] possible) {
    return lookahead.rank(batch.values(), batch.valueBound() + inputError, lanes, sure, possible);
  }

  /** Ranks some lanes by the values alone, where later terms have left calls that may not hold. */
  final long reopen(long open, int lanes, long[] sure, long[] possible) {
    if (open == 0) {
      return 0;
    }
    long[] firstSure = new long[sure.length];
    long[] firstPossible = new long[sure.length];
    long contested = rankByValues(lanes, firstSure, firstPossible);
    for (int choice = 0; choice < sure.length; choice++) {
      sure[choice] = (sure[choice] & ~open) | (firstSure[choice] & open);
      possible[choice] = (possible[choice] & ~open) | (firstPossible[choice] & open);
    }
    return contested & open;
  }

  @Override
  protected boolean rankAlone(ExactVector sample, int lane, long[] sure, long[] possible) {
    double[] rounded = structure.byState(batch.rewards(), lane);
    boolean called = call(lane, rounded, sample);
    boolean easy = called && !status().hasDoubt();
    if (!easy && problem.gamma() == 0) {
      status().write(lane, sure, possible); // These margins are proven, so fewer candidates remain.
    }
    if (!easy && exact().solve(sample, possible, lane, policy(), lastTerm())) {
      adopt(exact(), rounded);
      called = true;
      easy = exact().wasEasy();
    }
    if (called) {
      status().write(lane, sure, possible);
    }
    return easy;
  }
}
