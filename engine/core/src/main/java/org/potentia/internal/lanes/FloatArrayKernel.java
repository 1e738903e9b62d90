package org.potentia.internal.lanes;

import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

final class FloatArrayKernel implements ArrayKernel {
  @Override
  public void remember(
      LaneArray before,
      LaneArray after,
      int place,
      LaneArray results,
      LaneArray steps,
      LaneArray products) {
    MemorySegment start = before.memory();
    MemorySegment end = after.memory();
    MemorySegment kept = results.memory();
    MemorySegment in = steps.memory();
    FloatVector sum0 = splat(0);
    FloatVector sum1 = splat(0);
    FloatVector sum2 = splat(0);
    FloatVector sum3 = splat(0);
    FloatVector sum4 = splat(0);
    for (int row = 0, at = 0, rows = after.rows(); row < rows; row++, at += DEPTH) {
      FloatVector result = load(end, row);
      FloatVector step = result.sub(load(start, row));
      store(result, kept, at + place);
      store(step, in, at + place);
      sum0 = multiplyAdd(step, load(in, at), sum0);
      sum1 = multiplyAdd(step, load(in, at + 1), sum1);
      sum2 = multiplyAdd(step, load(in, at + 2), sum2);
      sum3 = multiplyAdd(step, load(in, at + 3), sum3);
      sum4 = multiplyAdd(step, load(in, at + 4), sum4);
    }
    store(sum0, products.memory(), 0);
    store(sum1, products.memory(), 1);
    store(sum2, products.memory(), 2);
    store(sum3, products.memory(), 3);
    store(sum4, products.memory(), 4);
  }

  @Override
  public void combine(LaneArray stack, LaneArray shares, LaneArray sum, LaneArray copy) {
    MemorySegment in = stack.memory();
    MemorySegment share = shares.memory();
    MemorySegment out = sum.memory();
    MemorySegment again = copy.memory();
    FloatVector low = splat(0);
    FloatVector high = splat(1);
    for (int row = 0, at = 0, rows = sum.rows(); row < rows; row++, at += DEPTH) {
      // A short inner loop over the places would cost three times as much.
      FloatVector value = load(in, at).mul(load(share, 0));
      value = multiplyAdd(load(in, at + 1), load(share, 1), value);
      value = multiplyAdd(load(in, at + 2), load(share, 2), value);
      value = multiplyAdd(load(in, at + 3), load(share, 3), value);
      value = multiplyAdd(load(in, at + 4), load(share, 4), value);
      // In this order, even NaN comes out as a number in the range.
      value = ifBelow(value, high, max(low, value), high);
      store(value, out, row);
      store(value, again, row);
    }
  }

  @Override
  public void copySome(
      LaneArray source, boolean mirrored, LaneArray coins, double chance, LaneArray to) {
    FloatVector factor = splat(mirrored ? -1 : 1);
    FloatVector shift = splat(mirrored ? 1 : 0);
    FloatVector limit = splat((float) chance);
    MemorySegment out = to.memory();
    for (int row = 0; row < to.rows(); row++) {
      FloatVector copy = multiplyAdd(load(source.memory(), row), factor, shift);
      store(ifBelow(load(coins.memory(), row), limit, copy, load(out, row)), out, row);
    }
  }

  @Override
  public long differences(LaneArray first, LaneArray second) {
    FloatVector most = splat(0);
    for (int row = 0; row < first.rows(); row++) {
      most = max(most, load(first.memory(), row).sub(load(second.memory(), row)).abs());
    }
    return below(splat(0), most);
  }
}
