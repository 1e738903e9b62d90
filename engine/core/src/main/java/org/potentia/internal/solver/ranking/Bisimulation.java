package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * A quick proof of ties in a deterministic model under discrete rewards. Suppose that states whose
 * values are the same double have the same reward, and that all their possible actions lead to one
 * double. Then they meet the same rewards for ever, whichever of those actions they take.
 */
final class Bisimulation {
  private final Batch batch;
  private final Structure structure;
  private final Mdp mdp;
  private final double[] nextValues;

  /** By value, the first state that has it. */
  private final Double2IntOpenHashMap classes = new Double2IntOpenHashMap();

  Bisimulation(Batch batch) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.mdp = structure.mdp();
    nextValues = new double[mdp.stateCount()];
    classes.defaultReturnValue(-1);
  }

  /** Whether all of the lane's possible actions are proven optimal. */
  boolean provesTies(int lane, long[] possible) {
    double[] values = structure.byState(batch.values(), lane);
    double[] rewards = structure.byState(batch.rewards(), lane);
    classes.clear();
    for (int state = 0; state < values.length; state++) {
      // The next values agree if no bit is both set and clear among them. That takes no branch.
      long set = 0;
      long clear = 0;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        long mask = -(possible[choice] >>> lane & 1);
        long bits = Double.doubleToRawLongBits(values[mdp.target(mdp.firstTransition(choice))]);
        set |= bits & mask;
        clear |= ~bits & mask;
      }
      nextValues[state] = Double.longBitsToDouble(set);
      int first = classes.putIfAbsent(values[state], state);
      if ((set & clear) != 0
          || (first >= 0
              && (rewards[first] != rewards[state] || nextValues[first] != nextValues[state]))) {
        return false;
      }
    }
    return true;
  }
}
