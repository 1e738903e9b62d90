package org.potentia.internal.solver.iteration;

import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.loadHigh;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.lanes.FloatOps.storeLow;
import static org.potentia.internal.solver.iteration.StencilOperator.AIM;
import static org.potentia.internal.solver.iteration.StencilOperator.ENTRY;
import static org.potentia.internal.solver.iteration.StencilOperator.MOVE;
import static org.potentia.internal.solver.iteration.StencilOperator.SHAPE_MASK;
import static org.potentia.internal.solver.iteration.StencilOperator.SPREAD;
import static org.potentia.internal.solver.iteration.StencilOperator.STAY;
import static org.potentia.internal.solver.iteration.StencilOperator.WEIGHTS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatSlipKernel implements SlipKernel {
  private final LaneArray weights;

  FloatSlipKernel(LaneArray weights) {
    this.weights = weights;
  }

  @Override
  public void sweep(
      long[] entries,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Residuals residuals) {
    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    FloatVector change = splat(0);
    // The orders keep like states together, so the weights stay in registers for a whole run.
    for (int i = ENTRY * from, last = ENTRY * to; i < last; ) {
      int run = (int) (entries[i] >>> 32);
      FloatVector spread = weight(weights, run & SHAPE_MASK, SPREAD);
      FloatVector aim = weight(weights, run & SHAPE_MASK, AIM);
      FloatVector move = weight(weights, run & SHAPE_MASK, MOVE);
      FloatVector stay = weight(weights, run & SHAPE_MASK, STAY);
      for (int end = Math.min(last, i + ENTRY * (run >>> Stencils.BITS)); i < end; i += ENTRY) {
        long own = entries[i];
        FloatVector value = backup(entries, i, r, x, spread, aim, move, stay);
        // Without its sign, a NaN's bits exceed any number's.
        change = maxPositive(change, value.sub(loadLow(x, own)).abs());
        storeLow(value, y, own);
      }
    }
    MemorySegment changes = residuals.rows.memory();
    store(change, changes, Residuals.RISE);
    store(change, changes, Residuals.FALL);
    store(splat(1), changes, Residuals.SIZE);
  }

  @Override
  public void sweepRows(long[] entries, int shape, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment x = values.memory();
    FloatVector spread = weight(weights, shape, SPREAD);
    FloatVector aim = weight(weights, shape, AIM);
    FloatVector move = weight(weights, shape, MOVE);
    FloatVector stay = weight(weights, shape, STAY);
    for (int i = 0; i <= entries.length - ENTRY; i += ENTRY) {
      storeLow(backup(entries, i, r, x, spread, aim, move, stay), x, entries[i]);
    }
  }

  @Override
  public void sweepStrips(long[] strips, int shape, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment x = values.memory();
    FloatVector spread = weight(weights, shape, SPREAD);
    FloatVector aim = weight(weights, shape, AIM);
    FloatVector move = weight(weights, shape, MOVE);
    FloatVector stay = weight(weights, shape, STAY);
    for (int i = 0; i < strips.length - 1; i += 2) {
      int own = (int) strips[i];
      int before = (int) strips[i + 1];
      int after = (int) (strips[i + 1] >>> 32);
      FloatVector a = loadAt(x, before);
      FloatVector b = loadAt(x, after);
      FloatVector sum = a.add(b);
      FloatVector best = maxPositive(a, b);
      for (int k = 0; k < STRIP; k++) {
        a = loadAt(x, before, k + 1);
        b = loadAt(x, after, k + 1);
        FloatVector nextSum = a.add(b);
        FloatVector nextBest = maxPositive(a, b);
        FloatVector shared = multiplyAdd(sum.add(nextSum), spread, loadAt(r, own, k));
        storeAt(choose(shared, maxPositive(best, nextBest), aim, move, stay), x, own, k);
        sum = nextSum;
        best = nextBest;
      }
    }
  }

  private static FloatVector weight(LaneArray weights, int shape, int which) {
    return load(weights.memory(), WEIGHTS * shape + which);
  }

  private static FloatVector backup(
      long[] entries,
      int at,
      MemorySegment r,
      MemorySegment x,
      FloatVector spread,
      FloatVector aim,
      FloatVector move,
      FloatVector stay) {
    FloatVector a = loadLow(x, entries[at + 1]);
    FloatVector b = loadHigh(x, entries[at + 1]);
    FloatVector c = loadLow(x, entries[at + 2]);
    FloatVector d = loadHigh(x, entries[at + 2]);
    FloatVector shared = multiplyAdd(a.add(b).add(c.add(d)), spread, loadLow(r, entries[at]));
    return choose(shared, maxPositive(maxPositive(a, b), maxPositive(c, d)), aim, move, stay);
  }

  private static FloatVector choose(
      FloatVector shared, FloatVector best, FloatVector aim, FloatVector move, FloatVector stay) {
    return maxPositive(shared.mul(stay), multiplyAdd(best, aim, shared).mul(move));
  }
}
