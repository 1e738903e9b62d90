package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.ints.IntList;
import org.potentia.model.Mdp;

/**
 * Factors out what a state's actions have in common, such as a slip: P(t|s,a) = min_b P(t|s,b) +
 * the rest. A kernel then takes the expectation under the first part once for all actions.
 * Self-loops are left out, for kernels to solve in closed form.
 */
public final class SharedTransitions {
  /** Takes a term: a row, and the probability of moving there. */
  public interface Terms {
    void add(int row, double probability);
  }

  private final Mdp mdp;
  private final int[] rowOfState;

  /** By target, the probability that every choice in hand gives it. */
  private final double[] shared;

  private int row;
  private int firstChoice;

  /** Takes the row at which each state's number is kept. Several states may have one row. */
  public SharedTransitions(Mdp mdp, int[] rowOfState) {
    this.mdp = mdp;
    this.rowOfState = rowOfState;
    this.shared = new double[rowOfState.length];
  }

  /** Turns to a row with these choices, at least one, and gives the terms that they share. */
  public void split(int row, IntList choices, Terms terms) {
    for (int t = mdp.firstTransition(firstChoice); t < mdp.endTransition(firstChoice); t++) {
      shared[mdp.target(t)] = 0;
    }
    this.row = row;
    firstChoice = choices.getInt(0);
    for (int t = mdp.firstTransition(firstChoice); t < mdp.endTransition(firstChoice); t++) {
      int target = mdp.target(t);
      shared[target] = mdp.probability(t);
      for (int i = 1; i < choices.size() && shared[target] > 0; i++) {
        shared[target] = Math.min(shared[target], mdp.probability(choices.getInt(i), target));
      }
      give(target, shared[target], terms);
    }
  }

  /** Gives the other terms of one of those choices, and returns its chance of leaving the row. */
  public double own(int choice, Terms terms) {
    double leaving = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int target = mdp.target(t);
      leaving += rowOfState[target] == row ? 0 : mdp.probability(t);
      give(target, mdp.probability(t) - shared[target], terms);
    }
    return leaving;
  }

  private void give(int target, double probability, Terms terms) {
    if (probability > 0 && rowOfState[target] != row) {
      terms.add(rowOfState[target], probability);
    }
  }
}
