package org.potentia.internal.solver.limit.series;

import java.util.Arrays;
import org.potentia.model.Mdp;

/**
 * Carries the improvements in one term back to the states that lead to them, by Gauss-Seidel sweeps
 * that cost far less than another factorisation. They find lower bounds on how far each state's
 * term rises, which keep their digits however small they are next to the term.
 */
final class ImprovementSweeps {
  /** More take about as long as the factorisations that they save. */
  private static final int MOST = 4;

  /** A rival's rise counts for this much less, so that rounding cannot change the policy. */
  private static final double DISCOUNT = 1 - 0x1p-40;

  private final Mdp mdp;

  /** By choice, a lower bound on its lead over the evaluated policy's. */
  private final double[] leads;

  private final double[] rises;

  ImprovementSweeps(Mdp mdp) {
    this.mdp = mdp;
    leads = new double[mdp.choiceCount()];
    rises = new double[mdp.stateCount()];
  }

  /** Turns to another term or policy, and leaves each state the policy's choice alone. */
  void open(int[] policy) {
    Arrays.fill(leads, Double.NEGATIVE_INFINITY);
    for (int choice : policy) {
      leads[choice] = 0;
    }
  }

  /** Admits a rival that is level in all earlier terms. */
  void admit(int rival, double leastLead) {
    leads[rival] = leastLead;
  }

  /** Sweeps both ways in turn, until that changes nothing. */
  void improve(int[] policy) {
    Arrays.fill(rises, 0);
    double greatest = 0;
    for (int sweep = 0, lastChange = -1; sweep < Math.min(MOST, lastChange + 3); sweep++) {
      for (int k = 0; k < policy.length; k++) {
        int state = sweep % 2 == 0 ? k : policy.length - 1 - k;
        int held = policy[state];
        double best = Math.max(rises[state], leads[held] + mdp.expectation(held, rises));
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          if (choice != held && leads[choice] + greatest > best) {
            double rise = leads[choice] + DISCOUNT * mdp.expectation(choice, rises);
            if (rise > best) {
              best = rise;
              policy[state] = choice;
              lastChange = sweep;
            }
          }
        }
        rises[state] = best;
        greatest = best > greatest ? best : greatest;
      }
    }
  }
}
