package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.propagation.Propagation;

/**
 * A proof of ties in a deterministic model that is quicker than {@link RewardSequences}, where the
 * discounted values give one. Suppose that states whose values are the same double have the same
 * reward, and that all their possible moves lead to one double. Then they meet the same rewards for
 * ever, whichever of those moves they take.
 */
final class Bisimulation {
  /** Where cycles are long, equal values are found by different roundings, and differ in these. */
  private static final int NOISY_BITS = 14;

  private final int droppedBits;
  private final Lookahead lookahead;
  private final LaneArray values;
  private final LaneArray next;
  private final RewardSequences sequences;

  /** A hash table by value of the first row that has it, or -1. */
  private final int[] firstRows;

  Bisimulation(Batch batch, Lookahead lookahead, RewardSequences sequences) {
    this.droppedBits = Propagation.hasLongCycles(batch.problem()) ? NOISY_BITS : 0;
    this.lookahead = lookahead;
    this.values = batch.values();
    this.next = lookahead.best();
    this.sequences = sequences;
    firstRows = new int[HashCommon.arraySize(values.rows(), 0.5f)];
  }

  /** Once the best next values are found, the lanes whose possible moves it proves tied. */
  long tied(long lanes, long[] possible) {
    long level = lanes & ~lookahead.behind(values, droppedBits, possible);
    long tied = 0;
    for (long rest = level; rest != 0; rest &= rest - 1) {
      tied |= valuesDecideFutures(Long.numberOfTrailingZeros(rest)) ? Long.lowestOneBit(rest) : 0;
    }
    return tied;
  }

  private boolean valuesDecideFutures(int lane) {
    Arrays.fill(firstRows, -1);
    int mask = firstRows.length - 1;
    for (int row = 0; row < values.rows(); row++) {
      double value = rounded(values, row, lane);
      int place = (int) HashCommon.mix(Double.doubleToRawLongBits(value)) & mask;
      while (firstRows[place] >= 0 && rounded(values, firstRows[place], lane) != value) {
        place = (place + 1) & mask;
      }
      int first = firstRows[place];
      if (first < 0) {
        firstRows[place] = row;
      } else if (rounded(next, first, lane) != rounded(next, row, lane)
          || sequences.symbol(first, lane) != sequences.symbol(row, lane)) {
        return false;
      }
    }
    return true;
  }

  /** As {@link Lookahead#behind} rounds it. */
  private double rounded(LaneArray array, int row, int lane) {
    double value = array.get(row, lane);
    double scaled = value * ((1 << droppedBits) | 1);
    return scaled - (scaled - value);
  }
}
