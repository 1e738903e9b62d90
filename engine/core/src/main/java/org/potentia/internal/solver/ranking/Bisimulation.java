package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;

/**
 * A proof of ties in a deterministic model that is quicker than {@link RewardSequences}, where the
 * discounted values give one. Suppose that states whose values are the same double have the same
 * reward, and that all their possible moves lead to one double. Then they meet the same rewards for
 * ever, whichever of those moves they take.
 */
final class Bisimulation {
  private final LaneArray values;
  private final LaneArray next;
  private final RewardSequences sequences;

  /** A hash table by value of the first row that has it, or -1. */
  private final int[] firstRows;

  Bisimulation(LaneArray values, LaneArray next, RewardSequences sequences) {
    this.values = values;
    this.next = next;
    this.sequences = sequences;
    firstRows = new int[HashCommon.arraySize(values.rows(), 0.5f)];
  }

  /** Of some lanes in which all possible moves lead to the best next value, the tied ones. */
  long tied(long lanes) {
    long tied = 0;
    for (long rest = lanes; rest != 0; rest &= rest - 1) {
      tied |= valuesDecideFutures(Long.numberOfTrailingZeros(rest)) ? Long.lowestOneBit(rest) : 0;
    }
    return tied;
  }

  private boolean valuesDecideFutures(int lane) {
    Arrays.fill(firstRows, -1);
    int mask = firstRows.length - 1;
    for (int row = 0; row < values.rows(); row++) {
      double value = values.get(row, lane);
      int place = (int) HashCommon.mix(Double.doubleToRawLongBits(value)) & mask;
      while (firstRows[place] >= 0 && values.get(firstRows[place], lane) != value) {
        place = (place + 1) & mask;
      }
      int first = firstRows[place];
      if (first < 0) {
        firstRows[place] = row;
      } else if (next.get(first, lane) != next.get(row, lane)
          || sequences.symbol(first, lane) != sequences.symbol(row, lane)) {
        return false;
      }
    }
    return true;
  }
}
