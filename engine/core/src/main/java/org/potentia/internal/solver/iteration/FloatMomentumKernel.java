package org.potentia.internal.solver.iteration;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatMomentumKernel implements MomentumKernel {
  @Override
  public void extrapolate(LaneArray values, LaneArray previous, double momentum, int[] rows) {
    MemorySegment x = values.memory();
    MemorySegment before = previous.memory();
    FloatVector weight = splat((float) momentum);
    FloatVector zero = splat(0);
    FloatVector one = splat(1);
    int shift = values.vectorsPerRow() - 1;
    for (int i = 0; i < rows.length << shift; i++) {
      int slot = (rows[i >> shift] << shift) + (i & shift);
      FloatVector value = load(x, slot);
      FloatVector ahead = multiplyAdd(value.sub(load(before, slot)), weight, value);
      store(value, before, slot);
      store(ifBelow(ahead, one, maxPositive(zero, ahead), one), x, slot);
    }
  }
}
