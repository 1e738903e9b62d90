package org.potentia.internal.solver.agent;

import org.potentia.internal.exact.RewardScale;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.internal.solver.ranking.InputError;

/**
 * Picks with probability ∝ exp(Q* / T). If each exponent is off by at most d, each probability is
 * off by a factor of at most exp(2d), so the values are refined until that is small.
 */
final class BoltzmannPolicies extends Policies {
  /** Doubles can seldom prove values closer than this. */
  private static final double FINEST = 1e-13;

  /** What a difference in expected next values is multiplied by, to give an exponent. */
  private final double scale;

  private final double valueTolerance;
  private final double otherError;

  BoltzmannPolicies(Batch batch, RewardScale rewards, double temperature, double horizon) {
    super(batch);
    Problem problem = batch.problem();
    double gamma = problem.gamma();
    scale = Math.min(Double.MAX_VALUE, gamma * rewards.range() / (1 - gamma) / temperature);
    valueTolerance = Math.max(FINEST, problem.tolerance() / (8 * scale * horizon));
    otherError =
        InputError.of(problem, rewards.exact())
            + (problem.structure().longestChoice() + 8) * batch.plan().type().roundoff();
  }

  @Override
  boolean takesEveryAction() {
    return true;
  }

  @Override
  public void find(long firstSample, int lanes) {
    batch.refine(lanes, valueTolerance);
    for (int part = 0; part < batch.values().vectorsPerRow(); part++) {
      part(part).softmax(batch.problem().structure(), batch.values(), part, scale);
    }
  }

  @Override
  public double relativeError() {
    double exponent = scale * (batch.valueBound() + otherError) + StochasticPolicy.EXP_ERROR;
    return Math.expm1(2 * exponent + mdp.mostChoices() * 0x1p-52);
  }
}
