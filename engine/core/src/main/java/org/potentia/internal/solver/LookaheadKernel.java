package org.potentia.internal.solver;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Evaluates the choices of a {@link LookaheadTable}, all of them or a range of whole states'. */
interface LookaheadKernel {
  /** The bit of a step that marks a choice's last term. */
  long ENDS_CHOICE = 1L << 32;

  /** Sets each state's row of {@code best} to the largest sum of its choices. */
  void findBest(int from, int to, LaneArray values, LaneArray best);

  /** Sets the target to a weighted sum of two arrays. */
  void combine(LaneArray a, double weightOfA, LaneArray b, double weightOfB, LaneArray target);

  /** Marks the lanes in which each choice is above scale × best - doubt. */
  void mark(
      int from, int to, LaneArray values, LaneArray best, double scale, double doubt, long[] marks);

  /**
   * In a deterministic model, the lanes in which some marked move is behind the best, once both are
   * rounded to so many fewer bits by Veltkamp's splitting.
   */
  long behind(LaneArray values, LaneArray best, int droppedBits, long[] marks);

  static LookaheadKernel of(LaneType type, LookaheadTable table) {
    return switch (type) {
      case FLOAT -> new FloatLookaheadKernel(table);
      case DOUBLE -> new DoubleLookaheadKernel(table);
      case SCALAR -> new ScalarLookaheadKernel(table);
    };
  }
}
