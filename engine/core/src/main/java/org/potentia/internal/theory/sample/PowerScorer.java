package org.potentia.internal.theory.sample;

import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.internal.solver.ranking.InputError;

/** Scores by the solver's POWER. Sides that it cannot tell apart are compared exactly. */
final class PowerScorer implements Scorer {
  private final PowerEvaluator evaluator;
  private final Mixture first;
  private final Mixture second;
  private final Problem problem;
  private final RationalVector difference;
  private final ExactRewards rewards;
  private final double inputError;
  private @Nullable ExactRanking exact;

  /** A distribution over the solver's rows. */
  private static final class Mixture {
    private final int[] rows;
    private final double[] weights;

    Mixture(RationalVector states, Plan plan) {
      rows = Arrays.stream(states.support()).map(plan.problem().structure()::row).toArray();
      weights = states.roundedValues();
    }

    double power(Batch batch, int lane) {
      double sum = 0;
      for (int k = 0; k < rows.length; k++) {
        sum += weights[k] * batch.power(rows[k], lane);
      }
      return sum;
    }
  }

  PowerScorer(RewardSource source, Plan plan, RationalVector first, RationalVector second) {
    this.evaluator = new PowerEvaluator(source, plan);
    this.first = new Mixture(first, plan);
    this.second = new Mixture(second, plan);
    this.problem = plan.problem();
    this.difference = first.minus(second);
    this.rewards = source.exact();
    int terms = problem.structure().longestChoice() + first.size() + second.size();
    this.inputError =
        InputError.of(problem, rewards)
            + problem.structure().fractionError()
            + (terms + 4) * plan.type().roundoff();
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    double bound = evaluator.measure(firstSample, lanes);
    for (int lane = 0; lane < lanes; lane++) {
      double mine = first.power(evaluator.batch(), lane);
      double theirs = second.power(evaluator.batch(), lane);
      boolean close = Math.abs(mine - theirs) <= 2 * (bound + inputError);
      scores[lane] =
          new Score(mine, theirs, close ? Call.UNDECIDED : Call.of(Double.compare(mine, theirs)));
    }
    return bound;
  }

  @Override
  public Call decide(long firstSample, int lane) {
    if (exact == null) {
      exact = new ExactRanking(problem.structure(), problem.gamma());
    }
    Batch batch = evaluator.batch();
    double[] values = problem.structure().byState(batch.values(), lane);
    double doubt = 2 * (batch.valueBound() + inputError);
    // A policy's gain is the best only if its bias allows no improvement either.
    int lastTerm = problem.gamma() == 1 ? 1 : 0;
    OptionalInt sign =
        exact.solve(
                rewards.sample(firstSample + lane), values, doubt, lastTerm, difference.support())
            ? exact.sign(difference)
            : OptionalInt.empty();
    return sign.isPresent() ? Call.of(sign.getAsInt()) : Call.UNDECIDED;
  }
}
