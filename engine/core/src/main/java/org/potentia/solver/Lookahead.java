package org.potentia.solver;

import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;

/** One thread's means to compare actions by the expected value of their next state. */
final class Lookahead {
  private final Structure structure;
  private final LookaheadKernel kernel;
  private final LaneArray shape;
  private final LaneArray byAction;
  private @Nullable LaneArray best;

  Lookahead(Structure structure, LaneArray values) {
    Mdp mdp = structure.mdp();
    int mostActions = 0;
    for (int state = 0; state < mdp.stateCount(); state++) {
      mostActions = Math.max(mostActions, mdp.endChoice(state) - mdp.firstChoice(state));
    }
    this.structure = structure;
    this.kernel = values.type().kernel(LookaheadKernel.class, structure);
    this.shape = values;
    this.byAction = new LaneArray(values.type(), mostActions, values.type().lanes());
  }

  /** Sets {@link #best} to each state's best expected next value. */
  void findBest(LaneArray values) {
    kernel.findBest(values, best());
  }

  LaneArray best() {
    if (best == null) {
      best = shape.blank();
    }
    return best;
  }

  /** See {@link Batch#rank}. Returns whether every call was decided. */
  boolean rank(LaneArray values, double valueBound, int lanes, long[] sure, long[] possible) {
    double rounding = (structure.longestChoice() + 4) * values.type().roundoff();
    double doubt = 2 * (valueBound + rounding);
    long undecided = kernel.rank(values, byAction, doubt, sure, possible);
    return undecided << -lanes == 0;
  }
}
