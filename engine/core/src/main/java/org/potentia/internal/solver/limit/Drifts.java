package org.potentia.internal.solver.limit;

import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** The expected change of a potential x under a choice, Σ p × (x(target) - x(state)). */
public final class Drifts {
  private Drifts() {}

  /** A bound on a sum's error, in roundoffs of the sum of its terms' absolute values. */
  public static int roundings(Structure structure) {
    return 2 * structure.longestChoice() + 8;
  }

  /** One choice's sum, with each term gaining {@code lean} times its size. */
  public static double drift(Mdp mdp, int state, int choice, double[] x, double lean) {
    double sum = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      double rise = x[mdp.target(t)] - x[state];
      sum += mdp.probability(t) * (rise + lean * Math.abs(rise));
    }
    return sum;
  }
}
