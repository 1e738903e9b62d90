package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Function;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.SharedTransitions;
import org.potentia.model.Mdp;

/**
 * The Bellman backup of any model, as sparse matrix rows in one flat list, the <em>program</em>. A
 * state's part starts with the terms that all its actions share, as they do a slip, and goes on
 * with each action's own.
 *
 * <p>A sum is its terms and then an end mark. A term is a row in {@link #codes} and its weight, γP,
 * at the same place in {@link #weights}. The weight at an action's end, 1 / (1 - γP(s|s,a)), solves
 * for its self-loop.
 */
final class SparseOperator implements BellmanOperator {
  /** Two vectors a row halve the cost of reading the program. */
  static final int VECTORS = 2;

  static final int END_OF_ACTION = -1;
  private static final int END_OF_SHARED = -2;

  /** Where each row's program starts. */
  private final int[] start;

  private final int[] codes;
  private final double[] weights;
  private final double gamma;
  private int longestSum;

  SparseOperator(Problem problem) {
    Structure structure = problem.structure();
    int[] stateOfRow = structure.stateOfRow();
    gamma = problem.gamma();
    start = new int[stateOfRow.length + 1];
    var program = new Program(structure);
    for (int row = 0; row < stateOfRow.length; row++) {
      program.addRow(row, stateOfRow[row]);
      start[row + 1] = program.codeList.size();
    }
    codes = program.codeList.toIntArray();
    weights = program.weightList.toDoubleArray();
  }

  @Override
  public double error(LaneType type) {
    // In the lanes: 1 for each term's multiply-add, 1 for rounding the weights, 3 for the reward's
    // weight, product and drift, and 2 for the self-loop's factor and product.
    // In doubles: 1 for each probability, as they sum to 1 only up to rounding, 2 for a weight,
    // 4 for the factor, 1 for 1 - γ, and 1 to spare for products of errors.
    return (longestSum + 6) * type.roundoff() + (longestSum + 8) * 0x1p-53;
  }

  @Override
  public int vectorsPerRow() {
    return VECTORS;
  }

  @Override
  public Function<int[], BackupKernel> kernels(LaneType type) {
    SparseKernel kernel = SparseKernel.of(type, start, codes, weights, gamma);
    return order ->
        (from, to, rewards, in, out, residuals) ->
            kernel.sweep(order, from, to, rewards, in, out, residuals);
  }

  private final class Program {
    final IntArrayList codeList = new IntArrayList();
    final DoubleArrayList weightList = new DoubleArrayList();
    private final Mdp mdp;
    private final SharedTransitions sums;
    private final SharedTransitions.Terms terms =
        (row, probability) -> add(row, gamma * probability);
    private final IntArrayList choices = new IntArrayList();

    Program(Structure structure) {
      this.mdp = structure.mdp();
      this.sums = new SharedTransitions(mdp, structure.layout().rowOfState);
    }

    void addRow(int row, int state) {
      choices.clear();
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        choices.add(choice);
      }
      int first = codeList.size();
      sums.split(row, choices, terms);
      int sharedTerms = codeList.size() - first;
      if (sharedTerms > 0) {
        add(END_OF_SHARED, 0);
      }
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        first = codeList.size();
        double leave = sums.own(choice, terms);
        longestSum = Math.max(longestSum, sharedTerms + codeList.size() - first);
        // 1 - γ × (the probability of staying), written so that nothing cancels.
        boolean loops = mdp.probability(choice, state) > 0;
        add(END_OF_ACTION, loops ? 1 / (1 - gamma + gamma * leave) : 1);
      }
    }

    private void add(int code, double weight) {
      codeList.add(code);
      weightList.add(weight);
    }
  }
}
