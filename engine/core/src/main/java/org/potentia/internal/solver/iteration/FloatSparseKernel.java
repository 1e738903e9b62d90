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

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.graph.RowTable;

final class FloatSparseKernel implements SparseKernel {
  private final RowTable table;
  private final float[] weights;

  FloatSparseKernel(RowTable table, double[] weights) {
    this.table = table;
    this.weights = narrow(weights);
  }

  @Override
  public Object weights() {
    return weights;
  }

  @Override
  public void sweep(
      int[] rows,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      LaneArray residuals) {
    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    MemorySegment changes = residuals.memory();
    int[] entries = table.entries;
    float[] weight = weights;
    int parts = in.vectorsPerRow();
    int rowBytes = parts * LANES * Float.BYTES;
    // A row of one vector is computed twice, which the branches hide.
    int last = parts - 1;
    FloatVector perShare = splat(weight[weight.length - 1]);
    FloatVector drift0 = load(changes, parts * Residuals.DRIFT).mul(perShare);
    FloatVector drift1 = load(changes, parts * Residuals.DRIFT + last).mul(perShare);
    FloatVector rise0 = load(changes, parts * Residuals.RISE);
    FloatVector rise1 = load(changes, parts * Residuals.RISE + last);
    FloatVector fall0 = load(changes, parts * Residuals.FALL);
    FloatVector fall1 = load(changes, parts * Residuals.FALL + last);
    FloatVector total0 = load(changes, parts * Residuals.TOTAL);
    FloatVector total1 = load(changes, parts * Residuals.TOTAL + last);
    FloatVector size0 = load(changes, parts * Residuals.SIZE);
    FloatVector size1 = load(changes, parts * Residuals.SIZE + last);
    // A load before the loop lets the compiler drop the checks on the memory from its branches.
    load(x, 0);
    for (int i = from; i < to; i++) {
      int own = rows[i] * rowBytes;
      int first = table.firstEntry[rows[i]];
      int toWeight = table.firstCode[table.stencilOfRow[rows[i]]] - first;
      FloatVector shared0 = loadAt(r, own).sub(drift0);
      FloatVector shared1 = loadAt(r, own, last).sub(drift1);
      FloatVector sum0 = shared0;
      FloatVector sum1 = shared1;
      FloatVector best0 = splat(-Float.MAX_VALUE);
      FloatVector best1 = best0;
      // One flat loop, because the compiler's set-up for a loop costs more than a short sum.
      for (int at = first, end = table.firstEntry[rows[i] + 1]; at < end; at++) {
        FloatVector factor = splat(weight[at + toWeight]);
        if (entries[at] >= 0) {
          int target = entries[at] * rowBytes;
          sum0 = multiplyAdd(loadAt(x, target), factor, sum0);
          sum1 = multiplyAdd(loadAt(x, target, last), factor, sum1);
        } else if (entries[at] == RowTable.END_OF_CHOICE) {
          best0 = max(sum0.mul(factor), best0);
          best1 = max(sum1.mul(factor), best1);
          sum0 = shared0;
          sum1 = shared1;
        } else {
          shared0 = sum0;
          shared1 = sum1;
        }
      }
      FloatVector change0 = best0.sub(loadAt(x, own));
      FloatVector change1 = best1.sub(loadAt(x, own, last));
      storeAt(best0, y, own);
      storeAt(best1, y, own, last);
      rise0 = maxPositive(rise0, change0);
      rise1 = maxPositive(rise1, change1);
      fall0 = maxPositive(fall0, change0.neg());
      fall1 = maxPositive(fall1, change1.neg());
      total0 = total0.add(change0);
      total1 = total1.add(change1);
      size0 = maxPositive(size0, best0.abs());
      size1 = maxPositive(size1, best1.abs());
    }
    storeRow(rise0, rise1, changes, Residuals.RISE, parts);
    storeRow(fall0, fall1, changes, Residuals.FALL, parts);
    storeRow(total0, total1, changes, Residuals.TOTAL, parts);
    storeRow(size0, size1, changes, Residuals.SIZE, parts);
  }

  private static void storeRow(
      FloatVector first, FloatVector last, MemorySegment memory, int row, int parts) {
    store(first, memory, parts * row);
    store(last, memory, parts * row + parts - 1);
  }
}
