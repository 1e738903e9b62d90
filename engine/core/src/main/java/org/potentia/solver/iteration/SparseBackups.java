package org.potentia.solver.iteration;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.Problem;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;

/**
 * Any model, as a program of weighted sums. A row's program starts with the sum that all its
 * actions share, as they do a slip, and goes on with each action's own.
 *
 * <p>A sum is its terms and then an end mark. A term is a row in {@link #codes} and its weight at
 * the same place in {@link #weights}. The weight at an action's end solves for its self-loop.
 */
final class SparseBackups implements Backups {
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

  SparseBackups(Problem problem) {
    Structure structure = problem.structure();
    int[] stateOfRow = structure.stateOfRow();
    gamma = problem.gamma();
    start = new int[stateOfRow.length + 1];
    var program = new Program(structure);
    for (int row = 0; row < stateOfRow.length; row++) {
      program.addState(stateOfRow[row]);
      start[row + 1] = program.codeList.size();
    }
    codes = program.codeList.toIntArray();
    weights = program.weightList.toDoubleArray();
  }

  @Override
  public double error(LaneType type) {
    // The weights are formed in doubles, from probabilities that sum to 1 only up to rounding.
    return (longestSum + 6) * type.roundoff() + (longestSum + 8) * 0x1p-53;
  }

  @Override
  public int vectorsPerRow() {
    return VECTORS;
  }

  @Override
  public List<BackupKernel> kernels(LaneType type, List<int[]> orders) {
    SparseKernel kernel = type.kernel(SparseKernel.class, start, codes, weights, gamma);
    return orders.stream()
        .<BackupKernel>map(
            order ->
                (from, to, rewards, in, out, trace) ->
                    kernel.sweep(order, from, to, rewards, in, out, trace))
        .toList();
  }

  private final class Program {
    final IntArrayList codeList = new IntArrayList();
    final DoubleArrayList weightList = new DoubleArrayList();
    private final Structure structure;
    private final Mdp mdp;

    /** By target, the probability that every action of the current state gives it. */
    private final double[] shared;

    private final int[] actionsReaching;

    Program(Structure structure) {
      this.structure = structure;
      this.mdp = structure.mdp();
      this.shared = new double[mdp.stateCount()];
      this.actionsReaching = new int[mdp.stateCount()];
    }

    void addState(int state) {
      int sharedTerms = addSharedSum(state);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        int first = codeList.size();
        double leave = 0;
        boolean loops = false;
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          int target = mdp.target(t);
          loops |= target == state;
          leave += target == state ? 0 : mdp.probability(t);
          if (target != state && mdp.probability(t) > shared[target]) {
            add(structure.row(target), gamma * (mdp.probability(t) - shared[target]));
          }
        }
        longestSum = Math.max(longestSum, sharedTerms + codeList.size() - first);
        // 1 - γ × (the probability of staying), written so that nothing cancels.
        double factor = loops ? 1 / (1 - gamma + gamma * leave) : 1;
        add(END_OF_ACTION, factor);
      }
      Graph graph = structure.successors();
      for (int k = 0; k < graph.degree(state); k++) {
        shared[graph.neighbour(state, k)] = 0;
        actionsReaching[graph.neighbour(state, k)] = 0;
      }
    }

    private int addSharedSum(int state) {
      int actions = mdp.endChoice(state) - mdp.firstChoice(state);
      int end = mdp.endTransition(mdp.endChoice(state) - 1);
      for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
        int target = mdp.target(t);
        if (target != state) {
          double p = mdp.probability(t);
          shared[target] = actionsReaching[target]++ == 0 ? p : Math.min(shared[target], p);
        }
      }
      int first = codeList.size();
      Graph graph = structure.successors();
      for (int k = 0; k < graph.degree(state); k++) {
        int target = graph.neighbour(state, k);
        if (actionsReaching[target] == actions) {
          add(structure.row(target), gamma * shared[target]);
        } else {
          shared[target] = 0;
        }
      }
      int terms = codeList.size() - first;
      if (terms > 0) {
        add(END_OF_SHARED, 0);
      }
      return terms;
    }

    private void add(int code, double weight) {
      codeList.add(code);
      weightList.add(weight);
    }
  }
}
