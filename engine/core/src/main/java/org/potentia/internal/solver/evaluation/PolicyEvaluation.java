package org.potentia.internal.solver.evaluation;

import java.util.Arrays;
import java.util.List;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;

/** One thread's means to find the values of a {@link StochasticPolicy} in an MDP, for γ below 1. */
public final class PolicyEvaluation {
  private final double gamma;

  /** The most that rounding adds to a backup. */
  private final double noise;

  private final ResponseArrays arrays;
  private final ResponseKernel kernel;
  private final ResponseIteration iteration;
  private final double[] goals;
  private long passesBefore;

  public PolicyEvaluation(Structure structure, LaneType type, double gamma) {
    InducedMdp chain =
        structure.once(
            List.of(InducedMdp.class, type),
            InducedMdp.class,
            () -> InducedMdp.chain(structure, type));
    this.gamma = gamma;
    noise = chain.roundings * type.roundoff();
    arrays = new ResponseArrays(chain, new LaneArray(type, chain.rows(), type.lanes()));
    kernel = ResponseKernel.of(type, chain, gamma, arrays);
    iteration = new ResponseIteration(gamma, true, kernel, arrays);
    goals = new double[type.lanes()];
  }

  /**
   * Evaluates a policy on one vector of each row of the rewards, from a guess at the values.
   *
   * @return a proven bound on the error of the values, and of the next values
   */
  public double solve(
      StochasticPolicy policy, LaneArray rewards, LaneArray guess, int part, double tolerance) {
    passesBefore = iteration.passes();
    arrays.rewards.copyPart(rewards, part, 0);
    boolean deterministic = kernel.weigh(policy, policy);
    iteration.start(deterministic);
    if (!deterministic) {
      arrays.values.copyPart(guess, part, 0);
    }
    double error;
    double goal = tolerance * (1 - gamma);
    boolean reached;
    do {
      Arrays.fill(goals, Math.max(goal, noise));
      reached = iteration.reach(goals);
      kernel.lookAhead();
      error = (residual() + noise) / (1 - gamma) + noise;
      goal /= 2;
    } while (error > tolerance && reached && goals[0] > noise);
    return error;
  }

  private double residual() {
    double most = 0;
    for (int lane = 0; lane < goals.length; lane++) {
      most = Math.max(most, arrays.gauges.get(ResponseArrays.RISE, lane));
      most = Math.max(most, arrays.gauges.get(ResponseArrays.FALL, lane));
    }
    return most;
  }

  /** The normalised values (1-γ)V, by row. */
  public LaneArray values() {
    return arrays.values;
  }

  /** Each row's expected next value: its term in POWER. */
  public LaneArray nextValues() {
    return arrays.power;
  }

  /** The passes over the model that the last call took. */
  public long sweeps() {
    return iteration.passes() - passesBefore + 1;
  }
}
