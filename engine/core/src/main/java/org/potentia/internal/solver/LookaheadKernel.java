package org.potentia.internal.solver;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;

/** Expected next values, straight from the model's transitions. */
interface LookaheadKernel {
  /** Sets each row of {@code best} to the largest expected next value over the state's actions. */
  void findBest(LaneArray values, LaneArray best);

  /** Sets the target to a weighted sum of two arrays. */
  void combine(LaneArray a, double weightOfA, LaneArray b, double weightOfB, LaneArray target);

  /** For a range of choices, marks the lanes in which each is above scale × best - doubt. */
  void mark(
      int from, int to, LaneArray values, LaneArray best, double scale, double doubt, long[] marks);

  /** In a deterministic model, the lanes in which some marked move is behind the best. */
  long behind(LaneArray values, LaneArray best, long[] marks);

  static LookaheadKernel of(LaneType type, Mdp mdp, long[] steps) {
    return switch (type) {
      case FLOAT -> new FloatLookaheadKernel(mdp, steps);
      case DOUBLE -> new DoubleLookaheadKernel(mdp, steps);
      case SCALAR -> new ScalarLookaheadKernel(mdp, steps);
    };
  }
}
