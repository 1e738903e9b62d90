package org.potentia.solver;

import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.max;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.narrow;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

final class FloatSparseKernel implements SparseKernel {
  private final int[] start;
  private final int[] codes;
  private final float[] weights;
  private final float rewardWeight;

  FloatSparseKernel(SparseBackups backups) {
    start = backups.start;
    codes = backups.codes;
    weights = narrow(backups.weights);
    rewardWeight = (float) (1 - backups.gamma);
  }

  @Override
  public void sweep(
      int[] order,
      int from,
      int to,
      boolean backward,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Trace trace) {
    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    MemorySegment changes = trace.rows.memory();
    int[] code = codes;
    float[] weight = weights;
    FloatVector now = splat(rewardWeight);
    FloatVector lessDrift = load(changes, Trace.DRIFT).neg();
    FloatVector lowest = splat(-Float.MAX_VALUE);
    FloatVector rise = splat(0);
    FloatVector fall = rise;
    FloatVector total = rise;
    FloatVector size = rise;
    int step = backward ? -1 : 1;
    int end = backward ? from - 1 : to;
    for (int i = backward ? to - 1 : from; i != end; i += step) {
      int row = order[i];
      int at = start[row];
      int rowEnd = start[row + 1];
      FloatVector shared = multiplyAdd(load(r, row), now, lessDrift);
      for (int last = at + code[at++]; at <= last; at++) {
        shared = multiplyAdd(load(x, code[at]), splat(weight[at]), shared);
      }
      FloatVector value = lowest;
      while (at < rowEnd) {
        FloatVector factor = splat(weight[at]);
        FloatVector sum = shared;
        for (int last = at + code[at++]; at <= last; at++) {
          sum = multiplyAdd(load(x, code[at]), splat(weight[at]), sum);
        }
        value = max(sum.mul(factor), value);
      }
      FloatVector change = value.sub(load(x, row));
      store(value, y, row);
      rise = maxPositive(rise, change);
      fall = maxPositive(fall, change.neg());
      total = total.add(change);
      size = maxPositive(size, value.abs());
    }
    store(rise, changes, Trace.RISE);
    store(fall, changes, Trace.FALL);
    store(total, changes, Trace.TOTAL);
    store(size, changes, Trace.SIZE);
  }
}
