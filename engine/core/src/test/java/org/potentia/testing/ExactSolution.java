package org.potentia.testing;

import java.util.Arrays;
import org.apache.commons.numbers.core.DD;
import org.potentia.model.Mdp;

/**
 * Textbook policy iteration on dense matrices in 106-bit arithmetic. It shares no solver's code.
 */
public final class ExactSolution {
  private final Mdp mdp;
  private final DD[] values;

  public ExactSolution(Mdp mdp, double gamma, double[] rewards) {
    this.mdp = mdp;
    this.values = new DD[rewards.length];
    int[] policy = new int[rewards.length];
    Arrays.setAll(policy, mdp::firstChoice);
    for (boolean improved = true; improved; ) {
      evaluate(policy, gamma, rewards);
      improved = false;
      for (int state = 0; state < policy.length; state++) {
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          if (next(choice).subtract(next(policy[state])).doubleValue() > 1e-21) {
            policy[state] = choice;
            improved = true;
          }
        }
      }
    }
  }

  /** The expected normalised value after a choice. */
  public double nextValue(int choice) {
    return next(choice).doubleValue();
  }

  public double power(int state) {
    double best = Double.NEGATIVE_INFINITY;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      best = Math.max(best, nextValue(choice));
    }
    return best;
  }

  private DD next(int choice) {
    DD sum = DD.ZERO;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      sum = sum.add(values[mdp.target(t)].multiply(mdp.probability(t)));
    }
    return sum.divide(mass(choice));
  }

  private DD mass(int choice) {
    DD mass = DD.ZERO;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      mass = mass.add(mdp.probability(t));
    }
    return mass;
  }

  /** Gauss-Jordan elimination; a diagonally dominant matrix needs no pivoting. */
  private void evaluate(int[] policy, double gamma, double[] rewards) {
    int n = policy.length;
    DD[][] rows = new DD[n][n + 1];
    for (int s = 0; s < n; s++) {
      Arrays.fill(rows[s], DD.ZERO);
      rows[s][s] = DD.ONE;
      rows[s][n] = DD.ofDifference(1, gamma).multiply(rewards[s]);
      for (int t = mdp.firstTransition(policy[s]); t < mdp.endTransition(policy[s]); t++) {
        DD weight = DD.ofProduct(gamma, mdp.probability(t)).divide(mass(policy[s]));
        rows[s][mdp.target(t)] = rows[s][mdp.target(t)].subtract(weight);
      }
    }
    for (int pivot = 0; pivot < n; pivot++) {
      for (int s = 0; s < n; s++) {
        DD factor = rows[s][pivot].divide(rows[pivot][pivot]);
        for (int column = pivot; s != pivot && !factor.isZero() && column <= n; column++) {
          rows[s][column] = rows[s][column].subtract(factor.multiply(rows[pivot][column]));
        }
      }
    }
    Arrays.setAll(values, s -> rows[s][n].divide(rows[s][s]));
  }
}
