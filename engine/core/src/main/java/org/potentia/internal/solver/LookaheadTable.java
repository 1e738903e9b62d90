package org.potentia.internal.solver;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;

/** Each choice as a weighted sum of rows, in the form that kernels take. */
final class LookaheadTable {
  /** Rescaling a row parts equal probabilities by less than this share. */
  static final double SLACK = 0x1p-50;

  /** By term: its target's address; its own state's, plus 1 if it ends a choice. */
  final long[] steps;

  /** This and {@link #firstTerms} are null where the terms are the model's transitions. */
  final double @Nullable [] weights;

  private final int @Nullable [] firstTerms;
  private final Mdp mdp;

  private LookaheadTable(
      Mdp mdp, long[] steps, int @Nullable [] firstTerms, double @Nullable [] weights) {
    this.mdp = mdp;
    this.steps = steps;
    this.firstTerms = firstTerms;
    this.weights = weights;
  }

  /** The expected next values. */
  static LookaheadTable expectations(Structure structure, LaneArray values) {
    int rowBytes = values.type().address(values.vectorsPerRow());
    return structure.once(
        List.of("expectations", rowBytes),
        LookaheadTable.class,
        () -> expectations(structure, rowBytes));
  }

  /**
   * What ranks the choices: their expected next values, less any part that all those of a state
   * share, as they do a slip, if that halves the terms.
   */
  static LookaheadTable differences(Structure structure, LaneArray values) {
    int rowBytes = values.type().address(values.vectorsPerRow());
    Mdp mdp = structure.mdp();
    if (2 * mdp.choiceCount() > mdp.transitionCount()) {
      return expectations(structure, values);
    }
    return structure.once(
        List.of("differences", rowBytes),
        LookaheadTable.class,
        () -> {
          LookaheadTable table = differences(structure, rowBytes);
          return 2 * table.steps.length <= mdp.transitionCount()
              ? table
              : expectations(structure, values);
        });
  }

  boolean holdsExpectations() {
    return weights == null;
  }

  /** Whether terms are numbered as choices are. */
  boolean hasSingleTerms() {
    return steps.length == mdp.choiceCount();
  }

  /** Where the choice's terms start. They end where the next one's do. */
  int firstTerm(int choice) {
    return firstTerms != null
        ? firstTerms[choice]
        : choice == 0 ? 0 : mdp.endTransition(choice - 1);
  }

  double weight(int term) {
    return weights == null ? mdp.probability(term) : weights[term];
  }

  private static LookaheadTable expectations(Structure structure, int rowBytes) {
    Mdp mdp = structure.mdp();
    long[] steps = new long[mdp.transitionCount()];
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          steps[t] = step(structure, state, mdp.target(t), rowBytes);
        }
        steps[mdp.endTransition(choice) - 1] |= LookaheadKernel.ENDS_CHOICE;
      }
    }
    return new LookaheadTable(mdp, steps, null, null);
  }

  private static LookaheadTable differences(Structure structure, int rowBytes) {
    Mdp mdp = structure.mdp();
    var steps = new LongArrayList(mdp.choiceCount());
    var weights = new DoubleArrayList(mdp.choiceCount());
    int[] firstTerms = new int[mdp.choiceCount() + 1];
    double[] shared = new double[mdp.stateCount()];
    for (int state = 0; state < mdp.stateCount(); state++) {
      int first = mdp.firstChoice(state);
      for (int t = mdp.firstTransition(first); t < mdp.endTransition(first); t++) {
        double least = 1;
        for (int choice = first; choice < mdp.endChoice(state) && least > 0; choice++) {
          least = Math.min(least, mdp.probability(choice, mdp.target(t)));
        }
        shared[mdp.target(t)] = least;
      }
      for (int choice = first; choice < mdp.endChoice(state); choice++) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          double own = mdp.probability(t) - shared[mdp.target(t)];
          boolean lastChance =
              t + 1 == mdp.endTransition(choice) && steps.size() == firstTerms[choice];
          if (own > SLACK * mdp.probability(t) || lastChance) {
            steps.add(step(structure, state, mdp.target(t), rowBytes));
            weights.add(own);
          }
        }
        steps.elements()[steps.size() - 1] |= LookaheadKernel.ENDS_CHOICE;
        firstTerms[choice + 1] = steps.size();
      }
      for (int t = mdp.firstTransition(first); t < mdp.endTransition(first); t++) {
        shared[mdp.target(t)] = 0;
      }
    }
    return new LookaheadTable(mdp, steps.toLongArray(), firstTerms, weights.toDoubleArray());
  }

  private static long step(Structure structure, int state, int target, int rowBytes) {
    return LaneType.pack(structure.row(target) * rowBytes, structure.row(state) * rowBytes);
  }
}
