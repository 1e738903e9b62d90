package org.potentia.internal.solver;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;

/** Each pass is one flat loop over the transitions: nested short loops take three times as long. */
final class FloatLookaheadKernel implements LookaheadKernel {
  private static final int VECTOR_BYTES = LANES * Float.BYTES;

  private final LookaheadTable table;

  FloatLookaheadKernel(LookaheadTable table) {
    this.table = table;
  }

  @Override
  public void findBest(int from, int to, LaneArray values, LaneArray best) {
    for (int part = 0; part < values.vectorsPerRow(); part++) {
      if (table.hasSingleTerms()) {
        findBestOfTerms(from, to, part, values, best);
      } else {
        findBestOfSums(from, to, part, values, best);
      }
    }
  }

  @Override
  public void combine(
      LaneArray a, double weightOfA, LaneArray b, double weightOfB, LaneArray target) {
    MemorySegment first = a.memory();
    MemorySegment second = b.memory();
    MemorySegment out = target.memory();
    for (int slot = 0, slots = target.slots(); slot < slots; slot++) {
      FloatVector part = load(second, slot).mul(splat((float) weightOfB));
      store(multiplyAdd(load(first, slot), splat((float) weightOfA), part), out, slot);
    }
  }

  @Override
  public void mark(
      int from,
      int to,
      LaneArray values,
      LaneArray best,
      double scale,
      double doubt,
      long[] marks) {
    for (int part = 0; part < values.vectorsPerRow(); part++) {
      if (table.hasSingleTerms() && values.vectorsPerRow() == 1) {
        markTerms(from, to, values, best, scale, doubt, marks);
      } else {
        markSums(from, to, part, values, best, scale, doubt, marks);
      }
    }
  }

  @Override
  public long behind(LaneArray values, LaneArray best, int droppedBits, long[] marks) {
    MemorySegment in = values.memory();
    MemorySegment tops = best.memory();
    long[] moves = table.steps;
    FloatVector splitter = splat((float) ((1 << droppedBits) | 1));
    long lanes = 0;
    for (int part = 0; part < values.vectorsPerRow(); part++) {
      for (int choice = 0; choice < moves.length; choice++) {
        FloatVector bar = highPart(loadAt(tops, ownAddress(moves[choice], part)), splitter);
        FloatVector next = highPart(targetValue(in, moves[choice], part), splitter);
        lanes |= marks[choice] & (below(next, bar) << (part * LANES));
      }
    }
    return lanes;
  }

  private void findBestOfTerms(int from, int to, int part, LaneArray values, LaneArray best) {
    MemorySegment in = values.memory();
    MemorySegment out = best.memory();
    long[] steps = table.steps;
    double[] weights = table.weights;
    FloatVector top = splat(0);
    int previous = -1;
    for (int choice = from; choice < to; choice++) {
      int own = ownAddress(steps[choice], part);
      FloatVector next = weighted(targetValue(in, steps[choice], part), weights, choice);
      top = own == previous ? max(top, next) : next;
      previous = own;
      storeAt(top, out, own);
    }
  }

  private void findBestOfSums(int from, int to, int part, LaneArray values, LaneArray best) {
    MemorySegment in = values.memory();
    MemorySegment out = best.memory();
    long[] steps = table.steps;
    FloatVector lowest = splat(-Float.MAX_VALUE);
    FloatVector next = splat(0);
    FloatVector top = lowest;
    int previous = -1;
    for (int t = table.firstTerm(from), end = table.firstTerm(to); t < end; t++) {
      int own = ownAddress(steps[t], part);
      next = multiplyAdd(targetValue(in, steps[t], part), splat((float) table.weight(t)), next);
      if (own != previous) {
        top = lowest;
        previous = own;
      }
      if ((steps[t] & ENDS_CHOICE) != 0) {
        top = max(top, next);
        next = splat(0);
      }
      storeAt(top, out, own);
    }
  }

  private void markTerms(
      int from,
      int to,
      LaneArray values,
      LaneArray best,
      double scale,
      double doubt,
      long[] marks) {
    MemorySegment in = values.memory();
    MemorySegment tops = best.memory();
    FloatVector factor = splat((float) scale);
    FloatVector offset = splat((float) -doubt);
    long[] moves = table.steps;
    double[] weights = table.weights;
    for (int choice = from; choice < to; choice++) {
      FloatVector bar = multiplyAdd(loadAt(tops, ownAddress(moves[choice], 0)), factor, offset);
      marks[choice] = below(bar, weighted(loadLow(in, moves[choice]), weights, choice));
    }
  }

  private void markSums(
      int from,
      int to,
      int part,
      LaneArray values,
      LaneArray best,
      double scale,
      double doubt,
      long[] marks) {
    MemorySegment in = values.memory();
    MemorySegment tops = best.memory();
    FloatVector factor = splat((float) scale);
    FloatVector offset = splat((float) -doubt);
    FloatVector next = splat(0);
    long[] steps = table.steps;
    int shift = part * LANES;
    long earlierParts = (1L << shift) - 1;
    int choice = from;
    // A load before the loop lets the compiler drop the checks on the memory from its branch.
    load(tops, 0);
    for (int t = table.firstTerm(from), end = table.firstTerm(to); t < end; t++) {
      next = multiplyAdd(targetValue(in, steps[t], part), splat((float) table.weight(t)), next);
      if ((steps[t] & ENDS_CHOICE) != 0) {
        FloatVector bar = multiplyAdd(loadAt(tops, ownAddress(steps[t], part)), factor, offset);
        marks[choice] = (marks[choice] & earlierParts) | below(bar, next) << shift;
        next = splat(0);
        choice++;
      }
    }
  }

  /** A choice's only transition has the weight 1. */
  private static FloatVector weighted(FloatVector value, double @Nullable [] weights, int term) {
    return weights == null ? value : value.mul(splat((float) weights[term]));
  }

  private static FloatVector highPart(FloatVector value, FloatVector splitter) {
    FloatVector scaled = value.mul(splitter);
    return scaled.sub(scaled.sub(value));
  }

  private static FloatVector targetValue(MemorySegment values, long step, int part) {
    return loadAt(values, (int) step + part * VECTOR_BYTES);
  }

  private static int ownAddress(long step, int part) {
    return ((int) (step >>> 32) & ~1) + part * VECTOR_BYTES;
  }
}
