package org.potentia.internal.solver.limit;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.SharedTransitions;
import org.potentia.model.Mdp;

/**
 * Some of a model's choices, as sums of the form Σ p × (x(target) - x(row)) for {@link
 * DriftKernel}. A row has the sum that all its choices share, and then each choice's own.
 *
 * <p>A row starts with {@link #SUMS}, unless it is one of the {@link ShortRows}. A sum is its terms
 * and then an end mark. A term is a row in {@link #codes} and its probability in {@link #weights}.
 * The weight at a choice's end is a lower bound on the expected tries that it needs to leave the
 * row.
 */
public final class DriftTable {
  static final int END_OF_CHOICE = -1;
  static final int END_OF_SHARED = -2;
  private static final int SUMS = -3;

  private static final double MAX_TRIES = 0x1p30;

  /** Where each row's sums start. */
  final int[] start;

  final IntArrayList codes = new IntArrayList();
  final DoubleArrayList weights = new DoubleArrayList();
  final ShortRows stars = new ShortRows();

  /**
   * Makes the table.
   *
   * @param rowOfState where each state's number is kept; several states may have one row
   * @param choices lists a row's choices
   * @param error the share by which the tries are lowered, to allow for their rounding
   */
  public DriftTable(Mdp mdp, int[] rowOfState, Graph.Neighbours choices, double error) {
    var sums = new SharedTransitions(mdp, rowOfState);
    SharedTransitions.Terms terms = this::add;
    start = new int[rowOfState.length + 1];
    var listed = new IntArrayList();
    for (int row = 0; row < rowOfState.length; row++) {
      listed.clear();
      choices.addTo(listed, row);
      add(SUMS, 0);
      if (!listed.isEmpty()) {
        sums.split(row, listed, terms);
        add(END_OF_SHARED, 0);
      }
      for (int i = 0; i < listed.size(); i++) {
        double leaving = sums.own(listed.getInt(i), terms);
        add(END_OF_CHOICE, (1 - error) * (leaving > 0 ? Math.min(MAX_TRIES, 1 / leaving) : 1));
      }
      stars.shorten(this, start[row]);
      start[row + 1] = codes.size();
    }
  }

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

  private void add(int code, double weight) {
    codes.add(code);
    weights.add(weight);
  }
}
