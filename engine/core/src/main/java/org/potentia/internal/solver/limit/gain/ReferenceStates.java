package org.potentia.internal.solver.limit.gain;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.model.Mdp;

/**
 * Finds the reference state for a {@link GainLowerBound}: one that the best recurrent class visits
 * often.
 */
public final class ReferenceStates {
  private static final int LONGEST_WAY = 32;

  private final Structure structure;
  private final EndComponents components;
  private final IntArrayList way = new IntArrayList();

  public ReferenceStates(Structure structure) {
    this.structure = structure;
    this.components = EndComponents.of(structure);
  }

  /**
   * The highest value may lie just off the best cycle. So this follows the likeliest moves from its
   * row, greedy for the values, and returns the row at which they repeat.
   */
  int near(int highestRow, LaneArray values, int lane) {
    int state = structure.stateOfRow()[highestRow];
    way.clear();
    while (way.size() < LONGEST_WAY && !way.contains(state)) {
      way.add(state);
      state = likeliestMove(state, values, lane);
    }
    return structure.row(state);
  }

  private int likeliestMove(int state, LaneArray values, int lane) {
    Mdp mdp = structure.mdp();
    int move = state;
    double best = Double.NEGATIVE_INFINITY;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      int likeliest = mdp.firstTransition(choice);
      double next = 0;
      for (int t = likeliest; t < mdp.endTransition(choice); t++) {
        next += mdp.probability(t) * values.get(structure.row(mdp.target(t)), lane);
        likeliest = mdp.probability(t) > mdp.probability(likeliest) ? t : likeliest;
      }
      if (next > best && components.isInner(choice)) {
        best = next;
        move = mdp.target(likeliest);
      }
    }
    return move;
  }
}
