package org.potentia.internal.solver.propagation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * Longest paths in a deterministic model at γ = 1. A step earns its <em>net</em> reward, the reward
 * less the gain and a margin, and a state's <em>potential</em> is the sum along a path from it.
 */
interface PotentialKernel {
  /** The potential of a state from which no path is known. */
  double UNREACHED = -1e30;

  /** Gives each row the gain of its head, and sets its net reward. */
  void charge(int[] heads, LaneArray rewards, LaneArray gains, double margin, LaneArray net);

  /** The largest absolute value in any lane. */
  double largest(LaneArray potentials, LaneArray scratch);

  /**
   * Sets the potentials to 0 where they held the gain, and elsewhere to {@link #UNREACHED}.
   *
   * @param roots receives by row a bit for each lane of the first kind
   */
  void plant(LaneArray gains, LaneArray potentials, long[] roots);

  /**
   * Raises each potential by the listed moves that keep the gain, rounding down. Returns whether
   * any rose.
   */
  boolean sweep(long[] pairs, LaneArray net, LaneArray gains, LaneArray potentials);

  /**
   * Marks the lanes in which each move is near the best: in gain, and if it keeps the gain, in
   * potential too.
   *
   * @param moves by choice, the addresses of its target's row and of its own
   */
  void mark(
      long[] moves,
      LaneArray net,
      LaneArray gains,
      LaneArray potentials,
      double gainDoubt,
      double doubt,
      long[] marks);

  static PotentialKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatPotentialKernel();
      case DOUBLE -> new DoublePotentialKernel();
      case SCALAR -> new ScalarPotentialKernel();
    };
  }
}
