package org.potentia.internal.solver.limit.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.limit.series.LaurentSeries;
import org.potentia.internal.solver.limit.series.PolicyGuess;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.propagation.Biases;
import org.potentia.internal.solver.ranking.ExactRanking;

/** The orders at γ = 1, Blackwell and average, by policy iteration from a good guess. */
final class BlackwellRanker extends LimitRanker {
  private final VeinottIteration iteration = new VeinottIteration(batch.problem().structure());
  private final @Nullable Biases biases = Biases.of(batch).orElse(null);
  private final PolicyGuess policyGuess = biases == null ? (PolicyGuess) batch : biases::suggest;
  private final @Nullable AverageOptimalActions averageActions;
  private final long[] byGain = new long[mdp.choiceCount()];

  BlackwellRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
    averageActions =
        batch.problem().averageOptimal()
            ? new AverageOptimalActions(batch.problem().structure(), iteration.improvement)
            : null;
  }

  @Override
  ActionStatus status() {
    return iteration.improvement.status;
  }

  @Override
  long rankInLanes(int lanes, double error, long[] sure, long[] possible) {
    if (biases == null) {
      return super.rankInLanes(lanes, error, sure, possible);
    }
    long open = biases.mark(error, possible) & (-1L >>> -lanes);
    open |= averageActions == null ? lookahead.settleAll(lanes, sure, possible) : -1;
    if (open == 0) {
      return 0;
    }
    // The biases prove nothing in a lane unless they settle all of it.
    long contested = super.rankInLanes(lanes, error, sure, byGain);
    for (int choice = 0; choice < sure.length; choice++) {
      sure[choice] = (possible[choice] & ~open) | (sure[choice] & open);
      possible[choice] = (possible[choice] & ~open) | (byGain[choice] & open);
    }
    return contested & open;
  }

  @Override
  int[] policy() {
    return iteration.improvement.policy;
  }

  @Override
  int lastTerm() {
    return averageActions == null ? ExactRanking.ALL_TERMS : LaurentSeries.BIAS;
  }

  @Override
  boolean call(int lane, double[] rounded, ExactVector exact) {
    policyGuess.suggest(lane, policy());
    // The margins for rounding leave no room for rewards that lost digits to a large offset.
    if (!iteration.call(rounded, exact, lastTerm()) || rewards.error() > LaurentSeries.NOISE) {
      return false;
    }
    if (averageActions != null && iteration.improvement.firstDoubt() > LaurentSeries.GAIN) {
      averageActions.admit();
    }
    return true;
  }

  @Override
  void adopt(ExactRanking exact, double[] rounded) {
    if (averageActions == null) {
      super.adopt(exact, rounded);
    } else {
      iteration.improvement.adopt(exact, rounded);
      averageActions.admit();
    }
  }
}
