package org.potentia.internal.solver.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Greedy;

/**
 * Ranks actions at a discount between 0 and 1. It refines the values while that may decide more
 * calls, and gives each sample that is still contested to {@link ExactRanking}.
 */
public final class DiscountedRanker implements Ranker {
  /** Values this close to exact decide most calls. The rest take closer ones, step by step. */
  private static final double FIRST_TOLERANCE = 1e-6;

  private static final double STEP = 4;

  /** A gap under this is more likely a tie, or far smaller, than within reach of more sweeps. */
  private static final double LAST_TOLERANCE = 1e-12;

  private final Batch batch;
  private final Problem problem;
  private final ExactRewards rewards;
  private final Lookahead lookahead;

  private final @Nullable Bisimulation bisimulation;
  private final KnownRankings known;
  private final double inputError;
  private @Nullable ExactRanking exact;

  public DiscountedRanker(Batch batch, ExactRewards rewards) {
    this.batch = batch;
    this.problem = batch.problem();
    this.rewards = rewards;
    this.lookahead = new Lookahead(problem.structure(), batch.values());
    this.bisimulation =
        rewards.discrete() && problem.mdp().isDeterministic() ? new Bisimulation(batch) : null;
    this.known = new KnownRankings(problem, rewards);
    this.inputError = InputError.of(problem, rewards);
  }

  @Override
  public void rank(long firstSample, int lanes, long[] sure, long[] possible) {
    double tolerance = FIRST_TOLERANCE;
    long contested =
        lookahead.rankAll(batch.values(), doubtAt(lanes, tolerance), lanes, sure, possible);
    if (contested != 0 && batch.relativeBound() < 1) {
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
    long tied = 0;
    for (; contested != 0; contested &= contested - 1) {
      int lane = Long.numberOfTrailingZeros(contested);
      if (bisimulation != null && bisimulation.provesTies(lane, possible)) {
        tied |= 1L << lane;
      } else if (!known.recall(firstSample + lane, lane, sure, possible)) {
        rankExactly(firstSample, lane, sure, possible);
      }
    }
    for (int choice = 0; tied != 0 && choice < sure.length; choice++) {
      sure[choice] |= possible[choice] & tied;
    }
  }

  private void rankExactly(long firstSample, int lane, long[] sure, long[] possible) {
    Structure structure = problem.structure();
    if (exact == null) {
      exact = new ExactRanking(structure, problem.gamma());
    }
    if (exact.solve(rewards.sample(firstSample + lane), possible, lane, guess(lane), 0)) {
      exact.write(lane, sure, possible);
      if (exact.wasEasy()) {
        known.remember(lane, sure);
      }
    }
  }

  /** Without chance, improving a policy takes no longer than guessing a good one. */
  private int @Nullable [] guess(int lane) {
    if (problem.mdp().isDeterministic()) {
      return null;
    }
    int[] policy = new int[problem.mdp().stateCount()];
    Greedy.policy(problem.mdp(), problem.structure().byState(batch.values(), lane), policy);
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
