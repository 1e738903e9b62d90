package org.potentia.solver;

import org.potentia.lanes.LaneArray;

/** Backups for deterministic models, over {@link MoveTables}. They only ever raise a value. */
interface MoveKernel {
  /** Raises each value to that of swapping places with the best partner for ever. */
  void startFromCycles(int[] partners, LaneArray rewards, LaneArray values);

  /**
   * Backs up every entry in turn.
   *
   * @param risen receives the slots whose value rose in some lane; it has room for one more
   * @return how many they are
   */
  int sweep(int[] entries, boolean backward, LaneArray rewards, LaneArray values, int[] risen);

  /**
   * Offers the values of the first {@code count} slots of {@code sources} to their predecessors.
   *
   * @return how many slots it put in {@code risen}; its length if they might not all fit
   */
  int push(
      MoveTables tables,
      int[] sources,
      int count,
      LaneArray rewards,
      LaneArray values,
      int[] risen);
}
