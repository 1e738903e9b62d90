package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.graph.RowTable;

final class FloatQuotientKernel implements QuotientKernel {
  private static final float ULP = Math.ulp((float) 1.0);

  /** The share of the lift that is left above a plateau, so that nothing there raises it. */
  private static final double LEAST_LIFT = 0.45;

  private final RowTable table;
  private final float[] weights;
  private final float error;

  FloatQuotientKernel(RowTable table, double error) {
    this.table = table;
    this.error = (float) error;
    weights = narrow(table.weights);
  }

  @Override
  public void lift(int[] rows, LaneArray values, LaneArray plateau, double height, LaneArray out) {
    MemorySegment x = values.memory();
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector highest = splat(-1);
      FloatVector lessLowest = splat(0);
      for (int row = 0; row < values.rows(); row++) {
        highest = max(highest, load(x, row * parts + part));
        lessLowest = max(lessLowest, load(x, row * parts + part).neg());
      }
      FloatVector scale = splat(1).div(max(highest.add(lessLowest), splat((float) height)));
      FloatVector small = splat((float) (LEAST_LIFT * height));
      FloatVector level = load(plateau.memory(), part);
      for (int row : rows) {
        FloatVector value = load(x, row * parts + part);
        FloatVector share = value.add(lessLowest).mul(scale);
        FloatVector arch = multiplyAdd(share.mul(share), splat(-0.25f), splat(1));
        FloatVector lifted = multiplyAdd(arch, splat((float) height), value);
        lifted = max(ifBelow(lifted, level, lifted, level), multiplyAdd(arch, small, value));
        store(ifBelow(lifted, highest, lifted, highest), out.memory(), row * parts + part);
      }
    }
  }

  @Override
  public void descend(int[] rows, LaneArray floor, LaneArray upper, LaneArray results) {
    MemorySegment y = upper.memory();
    FloatVector zero = splat(0);
    for (int part = 0, parts = upper.vectorsPerRow(); part < parts; part++) {
      FloatVector greatest = zero;
      FloatVector height = zero;
      for (int row : rows) {
        FloatVector old = load(y, row * parts + part);
        FloatVector excess = excess(table, weights, error, row, y, parts, part, old);
        // Rising by one ulp at least, but by no more, lets a plateau become exactly level.
        FloatVector up = max(excess, old.abs().mul(splat(0.501f * ULP)));
        FloatVector down = max(zero, multiplyAdd(old.abs(), splat(ULP), excess).neg()).neg();
        FloatVector least = load(floor.memory(), row * parts + part);
        FloatVector value = max(least, old.add(ifBelow(zero, excess, up, down)));
        store(value, y, row * parts + part);
        greatest = max(greatest, excess);
        height = max(height, value.sub(least));
      }
      store(greatest, results.memory(), EXCESS * parts + part);
      store(height, results.memory(), HEIGHT * parts + part);
    }
  }

  /** Rounded up: each term gains {@code error} times its size. */
  private static FloatVector excess(
      RowTable table,
      float[] weights,
      float error,
      int row,
      MemorySegment y,
      int parts,
      int part,
      FloatVector own) {
    int[] entries = table.entries;
    int first = table.firstEntry[row];
    int toWeight = table.firstCode[table.stencilOfRow[row]] - first;
    FloatVector lean = splat(error);
    FloatVector shared = splat(0);
    FloatVector sum = splat(0);
    FloatVector best = splat(-Float.MAX_VALUE / 2);
    // One flat loop, because the compiler's set-up for a loop costs more than a short sum.
    for (int at = first, end = table.firstEntry[row + 1]; at < end; at++) {
      if (entries[at] >= 0) {
        FloatVector rise = load(y, entries[at] * parts + part).sub(own);
        sum = multiplyAdd(multiplyAdd(rise.abs(), lean, rise), splat(weights[at + toWeight]), sum);
      } else if (entries[at] == RowTable.END_OF_CHOICE) {
        best = max(best, sum);
        sum = shared;
      } else {
        shared = sum;
      }
    }
    return best;
  }

  @Override
  public void raise(int[] rows, LaneArray source, LaneArray values, int part) {
    MemorySegment x = values.memory();
    int parts = values.vectorsPerRow();
    for (int row : rows) {
      store(max(load(x, row * parts + part), load(source.memory(), row)), x, row * parts + part);
    }
  }
}
