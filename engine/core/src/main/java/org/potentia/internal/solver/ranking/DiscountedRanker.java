package org.potentia.internal.solver.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.policy.Greedy;

/**
 * Ranks actions at a discount between 0 and 1. It refines the values while that may decide more
 * calls, and gives each sample that is still contested to {@link ExactRanking}.
 */
public final class DiscountedRanker extends StagedRanker {
  /** Values this close to exact decide most calls. The rest take closer ones, step by step. */
  private static final double FIRST_TOLERANCE = 1e-6;

  private static final double STEP = 4;

  /** A gap under this is more likely a tie, or far smaller, than within reach of more sweeps. */
  private static final double LAST_TOLERANCE = 1e-12;

  private @Nullable Bisimulation bisimulation;

  public DiscountedRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
  }

  @Override
  protected long rankInLanes(int lanes, long[] sure, long[] possible) {
    double tolerance = FIRST_TOLERANCE;
    long contested =
        lookahead.rankAll(batch.values(), doubtAt(lanes, tolerance), lanes, sure, possible);
    if (contested == 0) {
      return 0;
    }
    if (mdp.isDeterministic() && bisimulation().provesTies(contested, possible)) {
      System.arraycopy(possible, 0, sure, 0, sure.length);
      return 0;
    }
    if (batch.relativeBound() < 1) {
      lookahead.findBest(batch.values());
      double share = 2 * (batch.relativeBound() + ExactRewards.RELATIVE_ERROR);
      double doubt = 2 * rewards.error() + ExactRewards.UNDERFLOW;
      contested = lookahead.rankAgain(batch.values(), share, doubt, lanes, sure, possible);
    } else {
      while (contested != 0 && tolerance > LAST_TOLERANCE && batch.valueBound() <= tolerance) {
        tolerance /= STEP;
        contested =
            lookahead.rankAgain(
                batch.values(), 0, doubtAt(lanes, tolerance), lanes, sure, possible);
      }
    }
    return settleTies(contested, sure, possible, _ -> true);
  }

  @Override
  protected boolean rankAlone(ExactVector sample, int lane, long[] sure, long[] possible) {
    boolean solved = exact().solve(sample, possible, lane, guess(lane), 0);
    if (solved) {
      exact().calls().write(lane, sure, possible);
    }
    return solved && exact().wasEasy();
  }

  private Bisimulation bisimulation() {
    if (bisimulation == null) {
      bisimulation = new Bisimulation(batch.values(), lookahead, sequences());
    }
    return bisimulation;
  }

  /** Without chance, improving a policy takes no longer than guessing a good one. */
  private int @Nullable [] guess(int lane) {
    if (mdp.isDeterministic()) {
      return null;
    }
    int[] policy = new int[mdp.stateCount()];
    Greedy.policy(mdp, structure.byState(batch.values(), lane), policy);
    return policy;
  }

  /**
   * Refines the values to a tolerance and finds each state's best next value. Returns a bound on
   * the error of how far an action is behind that.
   */
  private double doubtAt(int lanes, double tolerance) {
    batch.refine(lanes, tolerance);
    if (problem.dividesByGamma()) {
      lookahead.inferBest(batch.values(), batch.rewards(), problem.gamma());
    } else {
      lookahead.findBest(batch.values());
    }
    return (batch.valueBound() + lookahead.rounding()) * (1 + 1 / problem.divisor())
        + 2 * inputError;
  }
}
