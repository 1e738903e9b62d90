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
  private final VeinottIteration iteration = new VeinottIteration(structure);
  private final @Nullable Biases biases = Biases.of(batch).orElse(null);
  private final PolicyGuess policyGuess = biases == null ? (PolicyGuess) batch : biases::suggest;
  private final @Nullable AverageOptimalActions averageActions;

  BlackwellRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
    averageActions =
        problem.averageOptimal()
            ? new AverageOptimalActions(structure, iteration.improvement)
            : null;
  }

  @Override
  ActionStatus status() {
    return iteration.improvement.status;
  }

  @Override
  protected long rankInLanes(int lanes, long[] sure, long[] possible) {
    if (biases == null) {
      return rankByValues(lanes, sure, possible);
    }
    long level = biases.mark(batch.valueBound() + inputError, possible) & (-1L >>> -lanes);
    if (averageActions != null) {
      return rankByValues(lanes, sure, possible);
    }
    long open = level | lookahead.settleAll(lanes, sure, possible);
    // The biases prove nothing in a lane unless they settle all of it.
    open =
        settleTies(open, sure, possible, lane -> biases.rootsAgree(lane, sequences()::fingerprint));
    return reopen(open, lanes, sure, possible);
  }

  @Override
  protected boolean rankAlone(ExactVector sample, int lane, long[] sure, long[] possible) {
    status().restrict(possible, lane);
    return super.rankAlone(sample, lane, sure, possible);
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
