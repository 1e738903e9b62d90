package org.potentia.solver.iteration;

import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.loadHigh;
import static org.potentia.lanes.FloatOps.loadLow;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;
import static org.potentia.lanes.FloatOps.storeLow;
import static org.potentia.solver.iteration.SlipBackups.AIM;
import static org.potentia.solver.iteration.SlipBackups.ENTRY;
import static org.potentia.solver.iteration.SlipBackups.MOVE;
import static org.potentia.solver.iteration.SlipBackups.SHAPE_BITS;
import static org.potentia.solver.iteration.SlipBackups.SHAPE_MASK;
import static org.potentia.solver.iteration.SlipBackups.SPREAD;
import static org.potentia.solver.iteration.SlipBackups.STAY;
import static org.potentia.solver.iteration.SlipBackups.WEIGHTS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

final class FloatSlipKernel implements SlipKernel {
  private final long[] entries;
  private final LaneArray weights;
  private final float rewardWeight;

  FloatSlipKernel(long[] entries, LaneArray weights, double gamma) {
    this.entries = entries;
    this.weights = weights;
    this.rewardWeight = (float) (1 - gamma);
  }

  @Override
  public void sweep(int from, int to, LaneArray rewards, LaneArray in, LaneArray out, Trace trace) {
    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    MemorySegment w = weights.memory();
    long[] table = entries;
    FloatVector now = splat(rewardWeight);
    FloatVector change = splat(0);
    // The orders keep like states together, so the weights stay in registers for a whole run.
    for (int i = ENTRY * from, last = ENTRY * to; i < last; ) {
      int run = (int) (table[i] >>> 32);
      int shape = run & SHAPE_MASK;
      FloatVector spread = load(w, WEIGHTS * shape + SPREAD);
      FloatVector aim = load(w, WEIGHTS * shape + AIM);
      FloatVector move = load(w, WEIGHTS * shape + MOVE);
      FloatVector stay = load(w, WEIGHTS * shape + STAY);
      for (int end = Math.min(last, i + ENTRY * (run >>> SHAPE_BITS)); i < end; i += ENTRY) {
        long own = table[i];
        FloatVector a = loadLow(x, table[i + 1]);
        FloatVector b = loadHigh(x, table[i + 1]);
        FloatVector c = loadLow(x, table[i + 2]);
        FloatVector d = loadHigh(x, table[i + 2]);
        FloatVector shared = multiplyAdd(a.add(b).add(c.add(d)), spread, loadLow(r, own).mul(now));
        FloatVector best = maxPositive(maxPositive(a, b), maxPositive(c, d));
        FloatVector value = maxPositive(shared.mul(stay), multiplyAdd(best, aim, shared).mul(move));
        // Without its sign, a NaN's bits exceed any number's.
        change = maxPositive(change, value.sub(loadLow(x, own)).abs());
        storeLow(value, y, own);
      }
    }
    MemorySegment changes = trace.rows.memory();
    store(change, changes, Trace.RISE);
    store(change, changes, Trace.FALL);
    store(splat(1), changes, Trace.SIZE);
  }
}
