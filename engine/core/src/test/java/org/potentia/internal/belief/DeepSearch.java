package org.potentia.internal.belief;

import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;

/**
 * An oracle that shares no code with the bounds: it tries every action after every history up to a
 * depth. With rewards in [0, 1], the truth is at most γ^depth above what it finds.
 */
final class DeepSearch {
  private final Pomdp pomdp;
  private final double gamma;
  private final double[] rewards;

  DeepSearch(Pomdp pomdp, double gamma, double[] rewards) {
    this.pomdp = pomdp;
    this.gamma = gamma;
    this.rewards = rewards;
  }

  /** The normalised value of the next {@code depth} steps, for weights that need not sum to 1. */
  double afterAction(double[] weights, int action, int depth) {
    Mdp mdp = pomdp.mdp();
    double[][] joint = new double[pomdp.observationCount()][weights.length];
    for (int state = 0; state < weights.length; state++) {
      int choice = pomdp.choice(state, action);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        int row = pomdp.observationRow(action, mdp.target(t));
        for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
          joint[pomdp.observation(e)][mdp.target(t)] +=
              weights[state] * mdp.probability(t) * pomdp.observationProbability(e);
        }
      }
    }
    double total = 0;
    for (double[] next : joint) {
      double best = 0;
      for (int then = 0; depth > 1 && then < pomdp.actionCount(); then++) {
        best = Math.max(best, afterAction(next, then, depth - 1));
      }
      total += gamma * best;
      for (int state = 0; state < next.length; state++) {
        total += (1 - gamma) * next[state] * rewards[state];
      }
    }
    return total;
  }
}
