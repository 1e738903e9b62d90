package org.potentia.internal.solver.limit;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.solver.limit.DriftTable.END_OF_CHOICE;
import static org.potentia.internal.solver.limit.ShortRows.AIM;
import static org.potentia.internal.solver.limit.ShortRows.EVEN;
import static org.potentia.internal.solver.limit.ShortRows.SPREAD;
import static org.potentia.internal.solver.limit.ShortRows.STAY;
import static org.potentia.internal.solver.limit.ShortRows.TRIES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatDriftKernel implements DriftKernel {
  private static final float ULP = Math.ulp((float) 1.0);

  private final int[] start;
  private final int[] codes;

  /** The weights of the table's sums, and of its {@link ShortRows}. */
  private final float[] sums;

  private final float[] stars;
  private final float error;

  FloatDriftKernel(DriftTable table, double error) {
    this.start = table.start;
    this.codes = table.codes.toIntArray();
    this.error = (float) error;
    sums = narrow(table.weights.toDoubleArray());
    stars = narrow(table.stars.weights.toDoubleArray());
  }

  @Override
  public void ascend(int[] rows, LaneArray values, LaneArray gauge) {
    MemorySegment x = values.memory();
    FloatVector lean = splat(-error);
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector rise = splat(0);
      for (int row : rows) {
        FloatVector old = load(x, row * parts + part);
        FloatVector raised =
            old.add(excess(codes, start, row, x, parts, part, old, sums, stars, lean));
        FloatVector value = max(old, multiplyAdd(raised.abs(), splat(-2 * ULP), raised));
        store(value, x, row * parts + part);
        rise = maxPositive(rise, value.sub(old));
      }
      store(rise, gauge.memory(), HIGH * parts + part);
    }
  }

  @Override
  public void descend(int[] rows, LaneArray floor, LaneArray values, LaneArray gauge) {
    MemorySegment x = values.memory();
    FloatVector zero = splat(0);
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector high = zero;
      FloatVector height = zero;
      for (int row : rows) {
        FloatVector old = load(x, row * parts + part);
        FloatVector excess =
            excess(codes, start, row, x, parts, part, old, sums, stars, splat(error));
        // Rising by one ulp at least, but by no more, lets a plateau become exactly level.
        FloatVector up = max(excess, old.mul(splat(0.501f * ULP)));
        FloatVector down = max(zero, multiplyAdd(old, splat(ULP), excess).neg()).neg();
        FloatVector least = load(floor.memory(), row * parts + part);
        FloatVector value = max(least, old.add(ifBelow(zero, excess, up, down)));
        store(value, x, row * parts + part);
        high = max(high, excess);
        height = max(height, value.sub(least));
      }
      store(high, gauge.memory(), HIGH * parts + part);
      store(height, gauge.memory(), SIZE * parts + part);
    }
  }

  @Override
  public void lift(int[] rows, LaneArray in, LaneArray out, double height) {
    for (int part = 0, parts = in.vectorsPerRow(); part < parts; part++) {
      FloatVector highest = splat(0);
      FloatVector lessLowest = splat(-1);
      for (int row : rows) {
        highest = max(highest, load(in.memory(), row * parts + part));
        lessLowest = max(lessLowest, load(in.memory(), row * parts + part).neg());
      }
      FloatVector range = max(highest.add(lessLowest), splat((float) height));
      for (int row : rows) {
        FloatVector value = load(in.memory(), row * parts + part);
        FloatVector share = value.add(lessLowest).div(range);
        FloatVector arch = multiplyAdd(share.mul(share), splat(-0.5f), splat(1));
        FloatVector lifted = multiplyAdd(arch, splat((float) height), value);
        store(ifBelow(lifted, highest, lifted, highest), out.memory(), row * parts + part);
      }
    }
  }

  /** The row's best sum. Each term gains {@code lean} times its size. */
  private static FloatVector excess(
      int[] code,
      int[] start,
      int row,
      MemorySegment x,
      int parts,
      int part,
      FloatVector own,
      float[] sums,
      float[] stars,
      FloatVector lean) {
    int at = start[row];
    return code[at] >= 0
        ? starExcess(code, at, x, parts, part, own, stars, lean)
        : sumExcess(code, at + 1, start[row + 1], x, parts, part, own, sums, lean);
  }

  private static FloatVector starExcess(
      int[] code,
      int at,
      MemorySegment x,
      int parts,
      int part,
      FloatVector own,
      float[] weight,
      FloatVector lean) {
    int w = code[at];
    FloatVector a = rise(x, parts, part, code[at + 1], own, lean);
    FloatVector b = rise(x, parts, part, code[at + 2], own, lean);
    FloatVector c = rise(x, parts, part, code[at + 3], own, lean);
    FloatVector d = rise(x, parts, part, code[at + 4], own, lean);
    FloatVector shared;
    FloatVector best;
    if (weight[w + EVEN] > 0) {
      shared = a.add(b).add(c.add(d)).mul(splat(weight[w + SPREAD]));
      best = aimed(max(max(a, b), max(c, d)), shared, weight, w);
    } else {
      shared = a.mul(splat(weight[w + SPREAD]));
      shared = multiplyAdd(b, splat(weight[w + SPREAD + 1]), shared);
      shared = multiplyAdd(c, splat(weight[w + SPREAD + 2]), shared);
      shared = multiplyAdd(d, splat(weight[w + SPREAD + 3]), shared);
      best =
          max(
              max(aimed(a, shared, weight, w), aimed(b, shared, weight, w + 1)),
              max(aimed(c, shared, weight, w + 2), aimed(d, shared, weight, w + 3)));
    }
    return weight[w + STAY] > 0 ? max(best, shared.mul(splat(weight[w + STAY]))) : best;
  }

  private static FloatVector aimed(FloatVector rise, FloatVector shared, float[] weight, int arm) {
    return multiplyAdd(rise, splat(weight[arm + AIM]), shared).mul(splat(weight[arm + TRIES]));
  }

  private static FloatVector sumExcess(
      int[] code,
      int from,
      int to,
      MemorySegment x,
      int parts,
      int part,
      FloatVector own,
      float[] weight,
      FloatVector lean) {
    FloatVector shared = splat(0);
    FloatVector sum = splat(0);
    FloatVector best = splat(-Float.MAX_VALUE / 2);
    // One flat loop, because the compiler's set-up for a loop costs more than a short sum.
    for (int at = from; at < to; at++) {
      if (code[at] >= 0) {
        sum = multiplyAdd(rise(x, parts, part, code[at], own, lean), splat(weight[at]), sum);
      } else if (code[at] == END_OF_CHOICE) {
        best = max(best, sum.mul(splat(weight[at])));
        sum = shared;
      } else {
        shared = sum;
      }
    }
    return best;
  }

  private static FloatVector rise(
      MemorySegment x, int parts, int part, int target, FloatVector own, FloatVector lean) {
    FloatVector rise = load(x, target * parts + part).sub(own);
    return multiplyAdd(rise.abs(), lean, rise);
  }
}
