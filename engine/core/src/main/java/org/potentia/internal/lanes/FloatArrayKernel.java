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
      LaneArray before, LaneArray after, int place, LaneArray results, LaneArray steps) {
    int rows = after.rows();
    for (int row = 0; row < rows; row++) {
      FloatVector result = load(after.memory(), row);
      store(result, results.memory(), place * rows + row);
      store(result.sub(load(before.memory(), row)), steps.memory(), place * rows + row);
    }
  }

  @Override
  public void multiply(LaneArray stack, int rows, int place, int count, LaneArray products) {
    MemorySegment in = stack.memory();
    for (int other = 0; other < count; other++) {
      FloatVector sum = splat(0);
      for (int row = 0; row < rows; row++) {
        sum = multiplyAdd(load(in, place * rows + row), load(in, other * rows + row), sum);
      }
      store(sum, products.memory(), other);
    }
  }

  @Override
  public void combine(LaneArray stack, int count, LaneArray shares, LaneArray sum) {
    MemorySegment in = stack.memory();
    MemorySegment share = shares.memory();
    MemorySegment out = sum.memory();
    FloatVector low = splat(0);
    FloatVector high = splat(1);
    int rows = sum.rows();
    sum.clear();
    // A short inner loop over the places would cost three times as much.
    for (int place = 0; place < count; place++) {
      FloatVector weight = load(share, place);
      for (int row = 0; row < rows; row++) {
        store(multiplyAdd(load(in, place * rows + row), weight, load(out, row)), out, row);
      }
    }
    for (int row = 0; row < rows; row++) {
      FloatVector value = load(out, row);
      // In this order, even NaN comes out as a number in the range.
      store(ifBelow(value, high, max(low, value), high), out, row);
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
