package org.potentia.internal.reward;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatMapKernel implements MapKernel {
  @Override
  public void gather(LaneArray source, int[] sourceRows, LaneArray target) {
    MemorySegment in = source.memory();
    MemorySegment out = target.memory();
    int parts = target.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      for (int row = 0; row < sourceRows.length; row++) {
        store(load(in, sourceRows[row] * parts + part), out, row * parts + part);
      }
    }
  }

  @Override
  public void multiply(
      LinearMap map,
      double scale,
      double[] offsets,
      int from,
      int to,
      LaneArray w,
      LaneArray target) {
    MemorySegment in = w.memory();
    MemorySegment out = target.memory();
    int[] firstTerm = map.firstTerm.elements();
    int[] sources = map.sources.elements();
    double[] weights = map.weights.elements();
    int parts = target.vectorsPerRow();
    FloatVector zero = splat(0);
    FloatVector one = splat(1);
    FloatVector factor = splat((float) scale);
    for (int row = from; row < to; row++) {
      for (int part = 0; part < parts; part++) {
        FloatVector sum = splat(0);
        for (int term = firstTerm[row]; term < firstTerm[row + 1]; term++) {
          sum = sum.add(load(in, sources[term] * parts + part).mul(splat((float) weights[term])));
        }
        sum = sum.mul(factor).add(splat((float) offsets[row]));
        store(ifBelow(sum, one, max(zero, sum), one), out, (row - from) * parts + part);
      }
    }
  }
}
