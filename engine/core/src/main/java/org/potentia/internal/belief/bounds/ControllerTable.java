package org.potentia.internal.belief.bounds;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Weighted sums of rows, in groups, as a {@link ControllerKernel} reads them. A term's code is its
 * row and a mark, which says what ends with it. Most sums are too short to pay for a counted loop.
 */
final class ControllerTable {
  static final int MARK_BITS = 2;
  static final int MARK = (1 << MARK_BITS) - 1;

  // Each ends what those before it do, too.
  static final int ENDS_SUM = 1;
  static final int ENDS_GROUP = 2;
  static final int ENDS_ALL = 3;

  final IntArrayList codes = new IntArrayList();
  final DoubleArrayList weights = new DoubleArrayList();

  void add(int row, double weight) {
    codes.add(row << MARK_BITS);
    weights.add(weight);
  }

  /** Marks the last term. */
  void mark(int end) {
    codes.add((codes.popInt() & ~MARK) | end);
  }

  int size() {
    return codes.size();
  }
}
