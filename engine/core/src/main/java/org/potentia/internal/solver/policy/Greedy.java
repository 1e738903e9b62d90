package org.potentia.internal.solver.policy;

import java.util.function.IntPredicate;
import org.potentia.model.Mdp;

/** The first of a state's choices with the best expected next value. */
public final class Greedy {
  private Greedy() {}

  public static void policy(Mdp mdp, double[] values, int[] policy) {
    for (int state = 0; state < policy.length; state++) {
      policy[state] = choice(mdp, state, values);
    }
  }

  public static int choice(Mdp mdp, int state, double[] values) {
    return choice(mdp, state, values, _ -> true);
  }

  public static int choice(Mdp mdp, int state, double[] values, IntPredicate allowed) {
    int chosen = mdp.firstChoice(state);
    double best = Double.NEGATIVE_INFINITY;
    for (int choice = chosen; choice < mdp.endChoice(state); choice++) {
      double next = mdp.expectation(choice, values);
      if (next > best && allowed.test(choice)) {
        best = next;
        chosen = choice;
      }
    }
    return chosen;
  }
}
