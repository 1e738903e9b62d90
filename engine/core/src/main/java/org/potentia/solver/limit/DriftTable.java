package org.potentia.solver.limit;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;
import org.potentia.solver.graph.SharedSum;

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

  private int head;

  /**
   * Makes the table.
   *
   * @param rowOfState where each state's number is kept; several states may have one row
   * @param choices lists a row's choices
   */
  DriftTable(Mdp mdp, int[] rowOfState, Graph.Neighbours choices) {
    var sums = new SharedSum(mdp, rowOfState);
    SharedSum.Terms terms = (row, probability) -> codes.set(head, add(row, probability) - head);
    start = new int[rowOfState.length + 1];
    var listed = new IntArrayList();
    for (int row = 0; row < rowOfState.length; row++) {
      listed.clear();
      choices.addTo(listed, row);
      head = add(0, 0);
      if (!listed.isEmpty()) {
        sums.split(row, listed, terms);
      }
      for (int i = 0; i < listed.size(); i++) {
        head = add(0, 0);
        double leaving = sums.own(listed.getInt(i), terms);
        weights.set(head, leaving > 0 ? Math.min(MOST_TRIES, 1 / leaving) : 1);
      }
      start[row + 1] = codes.size();
    }
  }

  /** A bound on a sum's error, in roundoffs of the sum of its terms' absolute values. */
  static int roundings(Structure structure) {
    return 2 * structure.longestChoice() + 8;
  }

  private int add(int code, double weight) {
    codes.add(code);
    weights.add(weight);
    return codes.size() - 1;
  }
}
