package org.potentia.internal.solver.iteration;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.solver.iteration.SparseOperator.END_OF_ACTION;
import static org.potentia.internal.solver.iteration.SparseOperator.VECTORS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatSparseKernel implements SparseKernel {
  private static final int ROW_BYTES = VECTORS * LANES * Float.BYTES;

  private final int[] start;
  private final int[] codes;
  private final float[] weights;
  private final float rewardWeight;

  FloatSparseKernel(int[] start, int[] codes, double[] weights, double gamma) {
    this.start = start;
    this.codes = codes;
    this.weights = narrow(weights);
    this.rewardWeight = (float) (1 - gamma);
  }

  @Override
  public void sweep(
      int[] order,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      Residuals residuals) {

    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    MemorySegment changes = residuals.rows.memory();
    int[] first = start;
    int[] code = codes;
    float[] weight = weights;
    FloatVector drift0 = load(changes, VECTORS * Residuals.DRIFT);
    FloatVector drift1 = load(changes, VECTORS * Residuals.DRIFT + 1);
    FloatVector size = splat(0);
    FloatVector rise0 = size;
    FloatVector rise1 = size;
    FloatVector fall0 = size;
    FloatVector fall1 = size;
    FloatVector total0 = size;
    FloatVector total1 = size;
    // A load before the loop lets the compiler drop the checks on the memory from its branches.
    load(x, 0);
    for (int i = from; i < to; i++) {
      int row = order[i];
      int own = row * ROW_BYTES;
      FloatVector shared0 = loadAt(r, own, 0).mul(splat(rewardWeight)).sub(drift0);
      FloatVector shared1 = loadAt(r, own, 1).mul(splat(rewardWeight)).sub(drift1);
      FloatVector sum0 = shared0;
      FloatVector sum1 = shared1;
      FloatVector best0 = splat(-Float.MAX_VALUE);
      FloatVector best1 = best0;
      // One flat loop, because the compiler's set-up for a loop costs more than a short sum.
      for (int at = first[row], end = first[row + 1]; at < end; at++) {
        FloatVector factor = splat(weight[at]);
        if (code[at] >= 0) {
          sum0 = multiplyAdd(loadAt(x, code[at] * ROW_BYTES, 0), factor, sum0);
          sum1 = multiplyAdd(loadAt(x, code[at] * ROW_BYTES, 1), factor, sum1);
        } else if (code[at] == END_OF_ACTION) {
          best0 = max(sum0.mul(factor), best0);
          best1 = max(sum1.mul(factor), best1);
          sum0 = shared0;
          sum1 = shared1;
        } else {
          shared0 = sum0;
          shared1 = sum1;
        }
      }
      FloatVector change0 = best0.sub(loadAt(x, own, 0));
      FloatVector change1 = best1.sub(loadAt(x, own, 1));
      storeAt(best0, y, own);
      storeAt(best1, y, own, 1);
      rise0 = maxPositive(rise0, change0);
      rise1 = maxPositive(rise1, change1);
      fall0 = maxPositive(fall0, change0.neg());
      fall1 = maxPositive(fall1, change1.neg());
      total0 = total0.add(change0);
      total1 = total1.add(change1);
      size = maxPositive(size, maxPositive(best0.abs(), best1.abs()));
    }
    storeRow(rise0, rise1, changes, Residuals.RISE);
    storeRow(fall0, fall1, changes, Residuals.FALL);
    storeRow(total0, total1, changes, Residuals.TOTAL);
    storeRow(size, size, changes, Residuals.SIZE);
  }

  private static void storeRow(FloatVector left, FloatVector right, MemorySegment memory, int row) {
    store(left, memory, VECTORS * row);
    store(right, memory, VECTORS * row + 1);
  }
}
