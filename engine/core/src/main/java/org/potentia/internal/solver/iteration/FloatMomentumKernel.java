package org.potentia.internal.solver.iteration;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.storeAt;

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
    int parts = values.vectorsPerRow();
    int rowBytes = parts * LANES * Float.BYTES;
    for (int part = 0; part < parts; part++) {
      for (int row : rows) {
        int address = row * rowBytes;
        FloatVector value = loadAt(x, address, part);
        FloatVector ahead = multiplyAdd(value.sub(loadAt(before, address, part)), weight, value);
        storeAt(value, before, address, part);
        storeAt(ifBelow(ahead, one, maxPositive(zero, ahead), one), x, address, part);
      }
    }
  }
}
