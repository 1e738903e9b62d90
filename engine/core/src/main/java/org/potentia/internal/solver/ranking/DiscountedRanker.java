package org.potentia.internal.solver.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.policy.Greedy;

/**
 * Ranks actions at a discount between 0 and 1. It refines the values while that may decide more
 * calls, and gives each sample that no short cut settles to {@link ExactRanking}.
 */
public final class DiscountedRanker extends StagedRanker {
  /** Values this close to exact decide most calls. The rest take closer ones, step by step. */
  private static final double FIRST_TOLERANCE = 1e-6;

  private static final double STEP = 4;

  /** A gap under this is more likely a tie, or far smaller, than within reach of more sweeps. */
  private static final double LAST_TOLERANCE = 1e-12;

  private @Nullable Bisimulation bisimulation;
  private @Nullable StochasticShortCuts shortCuts;

  public DiscountedRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
  }

  @Override
  protected long rankInLanes(int lanes, long[] sure, long[] possible) {
    return settleTies(rankByValues(lanes, sure, possible), sure, possible, _ -> true);
  }

  /** Makes the calls that the values prove, and returns the lanes that are still contested. */
  public long rankByValues(int lanes, long[] sure, long[] possible) {
    boolean relative = batch.relativeBound() < 1;
    // Discrete rewards leave ties, so the quicker absolute bound would seldom be enough.
    if (relative && rewards.discrete()) {
      return rankRelatively(lanes, sure, possible);
    }
    double tolerance = FIRST_TOLERANCE;
    batch.refine(lanes, tolerance);
    long contested = lookahead.rank(batch, inputError, lanes, sure, possible);
    if (relative && contested != 0) {
      return rankRelatively(lanes, sure, possible);
    }
    while (contested != 0 && tolerance > LAST_TOLERANCE && batch.valueBound() <= tolerance) {
      tolerance /= STEP;
      batch.refine(lanes, tolerance);
      double error = batch.valueBound() + inputError;
      contested = lookahead.rankAgain(batch.values(), error, lanes, sure, possible);
    }
    return contested;
  }

  /** A relative bound, which only deterministic models have, also tells tiny values apart. */
  private long rankRelatively(int lanes, long[] sure, long[] possible) {
    double share = 2 * (batch.relativeBound() + ExactRewards.RELATIVE_ERROR);
    double doubt = 2 * rewards.error() + ExactRewards.UNDERFLOW;
    long all = -1L >>> -lanes;
    lookahead.markRelatively(batch.values(), share, doubt, possible);
    long tied = bisimulation().tied(faithful(all), possible);
    long open = tied == all ? 0 : lookahead.settleAll(lanes, sure, possible) & ~tied;
    makeSure(tied, sure, possible);
    return open;
  }

  @Override
  protected boolean rankAlone(ExactVector sample, int lane, long[] sure, long[] possible) {
    // Without chance, improving a policy takes no longer than guessing a good one.
    if (mdp.isDeterministic()) {
      return rankExactly(sample, null, lane, sure, possible);
    }
    double[] values = structure.byState(batch.values(), lane);
    int[] guess = new int[values.length];
    Greedy.policy(mdp, values, guess);
    if (hasLevels(lane)) {
      shortCuts = shortCuts == null ? new StochasticShortCuts(problem) : shortCuts;
      shortCuts.candidates.find(possible, lane, guess);
      if (shortCuts.rank(values, batch.valueBound(), levels(), sample)) {
        shortCuts.candidates.write(lane, sure, possible);
        return shortCuts.wasEasy();
      }
    }
    return rankExactly(sample, guess, lane, sure, possible);
  }

  private boolean rankExactly(
      ExactVector sample, int @Nullable [] guess, int lane, long[] sure, long[] possible) {
    boolean solved = exact().solve(sample, possible, lane, guess, 0);
    if (solved) {
      exact().calls().write(lane, sure, possible);
    }
    return solved && exact().wasEasy();
  }

  private Bisimulation bisimulation() {
    if (bisimulation == null) {
      bisimulation = new Bisimulation(batch, lookahead, sequences());
    }
    return bisimulation;
  }
}
