package org.potentia.solver;

import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.narrow;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;
import static org.potentia.solver.SlipBackups.AIM;
import static org.potentia.solver.SlipBackups.MOVE;
import static org.potentia.solver.SlipBackups.NEIGHBOURS;
import static org.potentia.solver.SlipBackups.SPREAD;
import static org.potentia.solver.SlipBackups.STAY;
import static org.potentia.solver.SlipBackups.WEIGHTS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

final class FloatSlipKernel implements SlipKernel {
  private final int[] neighbours;
  private final float[] weights;
  private final float rewardWeight;

  FloatSlipKernel(SlipBackups backups) {
    neighbours = backups.neighbours;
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
    int[] near = neighbours;
    float[] weight = weights;
    FloatVector now = splat(rewardWeight);
    FloatVector change = splat(0);
    int step = backward ? -1 : 1;
    int end = backward ? from - 1 : to;
    for (int i = backward ? to - 1 : from; i != end; i += step) {
      int row = order[i];
      FloatVector d = load(x, near[NEIGHBOURS * row + 3]);
      FloatVector a = load(x, near[NEIGHBOURS * row]);
      FloatVector b = load(x, near[NEIGHBOURS * row + 1]);
      FloatVector c = load(x, near[NEIGHBOURS * row + 2]);
      FloatVector stay = splat(weight[WEIGHTS * row + STAY]);
      FloatVector sum = a.add(b).add(c.add(d));
      FloatVector best = maxPositive(maxPositive(a, b), maxPositive(c, d));
      FloatVector shared =
          multiplyAdd(sum, splat(weight[WEIGHTS * row + SPREAD]), load(r, row).mul(now));
      FloatVector moved = multiplyAdd(best, splat(weight[WEIGHTS * row + AIM]), shared);
      FloatVector value =
          maxPositive(shared.mul(stay), moved.mul(splat(weight[WEIGHTS * row + MOVE])));
      // Without its sign, a NaN's bits are larger than any number's.
      change = maxPositive(change, value.sub(load(x, row)).abs());
      store(value, y, row);
    }
    MemorySegment changes = trace.rows.memory();
    store(change, changes, Trace.RISE);
    store(change, changes, Trace.FALL);
    store(splat(1), changes, Trace.SIZE);
  }
}
