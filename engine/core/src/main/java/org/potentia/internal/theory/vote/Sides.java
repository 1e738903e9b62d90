package org.potentia.internal.theory.vote;

import java.util.BitSet;

/** The positions in a menu of the two sets being compared. They may overlap. */
record Sides(BitSet first, BitSet second) {
  /** How many of these members a side holds. */
  static int count(BitSet side, int[] members) {
    int count = 0;
    for (int member : members) {
      count += side.get(member) ? 1 : 0;
    }
    return count;
  }
}
