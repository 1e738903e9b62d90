package org.potentia.internal.solver.policy;

import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;

/**
 * Modified policy iteration (Puterman and Shin, 1978): each backup over all actions is followed by
 * several under the policy that it chose. It stops by MacQueen's bounds, and hands a sample on
 * which those stay apart to {@link PolicyIteration}.
 */
public final class ModifiedPolicyIteration implements SampleSolver {
  private static final int PAIRS_OF_POLICY_SWEEPS = 6;
  private static final int MAX_ROUNDS = 1000;

  @Override
  public String name() {
    return "modified-policy-iteration";
  }

  @Override
  public Worker newWorker(Mdp mdp, double gamma) {
    return new Stepper(mdp, gamma);
  }

  private static final class Stepper implements Worker {
    private final Mdp mdp;
    private final double gamma;
    private final Worker exact;
    private final int[] policy;
    private final double[] spare;

    Stepper(Mdp mdp, double gamma) {
      this.mdp = mdp;
      this.gamma = gamma;
      exact = new PolicyIteration().newWorker(mdp, gamma);
      policy = new int[mdp.stateCount()];
      spare = new double[mdp.stateCount()];
    }

    @Override
    public int solve(double[] rewards, double residual, double[] values) {
      System.arraycopy(rewards, 0, values, 0, values.length);
      for (int round = 1; round <= MAX_ROUNDS; round++) {
        Greedy.policy(mdp, values, policy);
        follow(rewards, values, spare);
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int state = 0; state < values.length; state++) {
          least = Math.min(least, spare[state] - values[state]);
          greatest = Math.max(greatest, spare[state] - values[state]);
        }
        // The shift halves this span, which leaves as much again for rounding.
        if (greatest - least <= residual) {
          double shift = gamma * (least + greatest) / 2 / (1 - gamma);
          for (int state = 0; state < values.length; state++) {
            values[state] = spare[state] + shift;
          }
          return round;
        }
        follow(rewards, spare, values);
        for (int pair = 0; pair < PAIRS_OF_POLICY_SWEEPS; pair++) {
          follow(rewards, values, spare);
          follow(rewards, spare, values);
        }
      }
      return MAX_ROUNDS + exact.solve(rewards, residual, values);
    }

    private void follow(double[] rewards, double[] in, double[] out) {
      for (int state = 0; state < in.length; state++) {
        out[state] = (1 - gamma) * rewards[state] + gamma * mdp.expectation(policy[state], in);
      }
    }
  }
}
