package org.potentia.internal.solver.ranking;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Problem;

/** What may spare a stochastic model's contested sample an {@link ExactRanking}. */
final class StochasticShortCuts {
  /** Turns values into integers, with a loss far below their error. */
  private static final double SCALE = 0x1p60;

  final Candidates candidates;

  private final Lumping lumping;
  private final @Nullable IntegerRefinement refinement;
  private boolean easy;

  StochasticShortCuts(Problem problem) {
    candidates = new Candidates(problem.structure());
    lumping = new Lumping(problem.structure());
    refinement =
        IntegerRefinement.of(problem.structure(), problem.gamma(), candidates, lumping)
            .orElse(null);
  }

  /**
   * Once the {@link #candidates} are found, leaves just the optimal ones level, or returns false.
   */
  boolean rank(double[] values, double valueBound, RewardLevels rewards, ExactVector sample) {
    candidates.findWanted();
    long[] scaled = Arrays.stream(values).mapToLong(value -> (long) (value * SCALE)).toArray();
    if (lumping.provesTies(candidates, scaled, 2 * valueBound * SCALE, rewards.levels)) {
      // Where another batch's doubles guess the classes wrongly, only refinement finds them.
      easy = refinement != null;
      return true;
    }
    if (refinement == null) {
      return false;
    }
    BigInteger[] integers = rewards.integers(sample).orElse(null);
    if (integers == null || !refinement.rank(rewards.levels, integers)) {
      return false;
    }
    easy = refinement.wasEasy();
    return true;
  }

  /** See {@link ExactRanking#wasEasy}. */
  boolean wasEasy() {
    return easy;
  }
}
