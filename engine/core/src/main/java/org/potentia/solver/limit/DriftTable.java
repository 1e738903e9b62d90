package org.potentia.solver.limit;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;

/**
 * Some of a model's choices, as sums of the form Σ p × (x(target) - x(row)) for {@link
 * DriftKernel}. A row has the sum that all its choices share, and then each choice's own.
 *
 * <p>A sum is a head and then its terms. A term is a row in {@link #codes} and its probability in
 * {@link #weights}. The head is the number of terms, with a lower bound on the expected number of
 * tries that the choice needs to leave the row.
 */
final class DriftTable {
  private static final double MOST_TRIES = 0x1p30;

  /** Where each row's sums start. */
  final int[] start;

  final IntArrayList codes = new IntArrayList();
  final DoubleArrayList weights = new DoubleArrayList();

  private final Mdp mdp;
  private final int[] rowOfState;

  /** By target, the probability that every choice of the row in hand gives it. */
  private final double[] shared;

  /**
   * Makes the table.
   *
   * @param rowOfState where each state's number is kept; several states may have one row
   * @param choices lists a row's choices
   */
  DriftTable(Mdp mdp, int[] rowOfState, Graph.Neighbours choices) {
    this.mdp = mdp;
    this.rowOfState = rowOfState;
    shared = new double[rowOfState.length];
    start = new int[rowOfState.length + 1];
    var listed = new IntArrayList();
    for (int row = 0; row < rowOfState.length; row++) {
      listed.clear();
      choices.addTo(listed, row);
      addRow(row, listed);
      start[row + 1] = codes.size();
    }
  }

  /** A bound on a sum's error, in roundoffs of the sum of its terms' absolute values. */
  static int roundings(Structure structure) {
    return 2 * structure.longestChoice() + 8;
  }

  private void addRow(int row, IntArrayList choices) {
    int sharedHead = add(0, 0);
    if (choices.isEmpty()) {
      return;
    }
    int first = choices.getInt(0);
    for (int t = mdp.firstTransition(first); t < mdp.endTransition(first); t++) {
      int target = mdp.target(t);
      shared[target] = mdp.probability(t);
      for (int i = 1; i < choices.size() && shared[target] > 0; i++) {
        shared[target] = Math.min(shared[target], mdp.probability(choices.getInt(i), target));
      }
      addTerm(sharedHead, row, target, shared[target]);
    }
    choices.forEach(choice -> addChoice(row, choice));
    for (int t = mdp.firstTransition(first); t < mdp.endTransition(first); t++) {
      shared[mdp.target(t)] = 0;
    }
  }

  private void addChoice(int row, int choice) {
    int head = add(0, 1);
    double leaving = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int target = mdp.target(t);
      leaving += rowOfState[target] == row ? 0 : mdp.probability(t);
      addTerm(head, row, target, mdp.probability(t) - shared[target]);
    }
    if (leaving > 0) {
      weights.set(head, Math.min(MOST_TRIES, 1 / leaving));
    }
  }

  private void addTerm(int head, int row, int target, double probability) {
    if (probability > 0 && rowOfState[target] != row) {
      codes.set(head, add(rowOfState[target], probability) - head);
    }
  }

  private int add(int code, double weight) {
    codes.add(code);
    weights.add(weight);
    return codes.size() - 1;
  }
}
