package org.potentia.internal.solver.ranking;

import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Problem;

/**
 * How far a normalised value can move when the discount, the probabilities and the rewards are
 * replaced by the fractions that they stand for. Doubles rule an action out only beyond that.
 */
public final class InputError {
  private InputError() {}

  public static double of(Problem problem, ExactRewards rewards) {
    double step = problem.structure().fractionError();
    // A gain is a ratio of sums of products of one probability from each state.
    return problem.gamma() == 1
        ? 2.0 * problem.mdp().stateCount() * step + ExactRewards.RELATIVE_ERROR + rewards.error()
        : discounted(problem.gamma(), step, rewards);
  }

  /** Takes the error of one step's expectation. */
  public static double discounted(double gamma, double step, ExactRewards rewards) {
    double discount = Math.abs(Rationals.excess(gamma, Rationals.discount(gamma)));
    return 2 * (discount + step) / (1 - gamma) + ExactRewards.RELATIVE_ERROR + rewards.error();
  }
}
