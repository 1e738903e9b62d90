package org.potentia.internal.solver.propagation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * Bellman backups for deterministic models, one edge at a time: W(s) ← max(W(s), (1-γ) r(s) + γ
 * W(t)). As in a search for shortest paths, this <em>relaxes</em> the edge from s to t.
 */
interface MoveKernel {
  /** Raises each value to that of swapping places with the best partner for ever. */
  void startFromCycles(long[] cycles, LaneArray rewards, LaneArray values);

  /** Raises each value to that of its best listed move. */
  void sweep(long[] pairs, LaneArray rewards, LaneArray values);

  /** Like {@link #sweep}, for {@link MoveList.Stretch#strips}. */
  void sweepStrips(long[] strips, LaneArray rewards, LaneArray values);

  /**
   * Like {@link #sweep}, and notes where a value rose.
   *
   * @param risen receives a bit for each entry, from the top of each word down
   */
  void sweepAndMark(long[] pairs, LaneArray rewards, LaneArray values, long[] risen);

  /**
   * Offers the values at the first {@code count} addresses of {@code sources} to their
   * predecessors.
   *
   * @return how many addresses it put in {@code risen}; its length if they might not all fit
   */
  int push(
      MoveTables tables,
      int[] sources,
      int count,
      LaneArray rewards,
      LaneArray values,
      int[] risen);

  static MoveKernel of(LaneType type, double gamma) {
    return switch (type) {
      case FLOAT -> new FloatMoveKernel(gamma);
      case DOUBLE -> new DoubleMoveKernel(gamma);
      case SCALAR -> new ScalarMoveKernel(gamma);
    };
  }
}
