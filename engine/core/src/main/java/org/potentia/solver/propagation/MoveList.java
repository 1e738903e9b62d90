package org.potentia.solver.propagation;

/**
 * Moves in the order in which a sweep relaxes them. An entry is a slot and two slots that it can
 * move to, all by address. A state with more moves has several entries, and one with an odd number
 * repeats a move: taking a maximum in parts, or twice, changes nothing.
 */
final class MoveList {
  final int[] from;

  /** Both targets in one number: a sweep's time goes with its count of loads, of whatever size. */
  final long[] to;

  MoveList(int[] from, long[] to) {
    this.from = from;
    this.to = to;
  }
}
