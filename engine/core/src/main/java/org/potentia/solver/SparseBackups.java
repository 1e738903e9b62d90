package org.potentia.solver;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;

/**
 * Any model, as a program of weighted sums. A row's program starts with the sum that all its
 * actions share, if they overlap enough, and goes on with each action's own.
 *
 * <p>A sum is a head and then its terms. A term is a row in {@link #codes} and its weight at the
 * same place in {@link #weights}. The head is the number of terms, with the factor that solves for
 * the action's self-loop.
 */
final class SparseBackups implements Backups {
  /** Where each row's program starts. */
  final int[] start;

  final int[] codes;
  final double[] weights;
  final double gamma;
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
  public int roundings() {
    return longestSum + 6;
  }

  @Override
  public long work() {
    return codes.length;
  }

  @Override
  public BackupKernel kernel(LaneType type) {
    return type.kernel(SparseKernel.class, this);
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
        int head = add(0, 0);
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
        // 1 - γ × (the probability of staying), written so that nothing cancels.
        weightList.set(head, loops ? 1 / (1 - gamma + gamma * leave) : 1);
        longestSum = Math.max(longestSum, sharedTerms + close(head));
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
      int head = add(0, 0);
      Graph graph = structure.successors();
      for (int k = 0; k < graph.degree(state); k++) {
        int target = graph.neighbour(state, k);
        if (actionsReaching[target] == actions) {
          add(structure.row(target), gamma * shared[target]);
        } else {
          shared[target] = 0;
        }
      }
      return close(head);
    }

    private int add(int code, double weight) {
      codeList.add(code);
      weightList.add(weight);
      return codeList.size() - 1;
    }

    private int close(int head) {
      int terms = codeList.size() - 1 - head;
      codeList.set(head, terms);
      return terms;
    }
  }
}
