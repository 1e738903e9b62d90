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

  /** Like {@link #sweep}, for {@link MoveList.SweepSegment#strips}. */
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

  /**
   * Finds where in a range of rows each lane's value rose most. Row {@code at} of the result gets
   * that rise, and the next row its place in the range; past 2^24, floats give an earlier place.
   */
  void findGreatestRise(
      LaneArray values, LaneArray before, int from, int to, LaneArray result, int at);

  /** Makes a kernel whose backups multiply W(t) by {@code nextWeight}, which is γ or just less. */
  static MoveKernel of(LaneType type, double gamma, double nextWeight) {
    return switch (type) {
      case FLOAT -> new FloatMoveKernel(gamma, nextWeight);
      case DOUBLE -> new DoubleMoveKernel(gamma, nextWeight);
      case SCALAR -> new ScalarMoveKernel(gamma, nextWeight);
    };
  }
}
