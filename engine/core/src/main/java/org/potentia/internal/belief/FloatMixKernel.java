package org.potentia.internal.belief;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatMixKernel implements MixKernel {
  private final int[] firstOption;
  private final int[] firstTerm;
  private final int[] sources;
  private final float[] weights;

  FloatMixKernel(Mixtures mixtures) {
    firstOption = mixtures.firstOption.elements();
    firstTerm = mixtures.options.firstTerm.elements();
    sources = mixtures.options.sources.elements();
    weights = narrow(mixtures.options.weights.elements());
  }

  @Override
  public void mix(LaneArray source, LaneArray target) {
    int parts = target.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      mixPart(source.memory(), target.memory(), target.rows(), parts, part);
    }
  }

  private void mixPart(MemorySegment in, MemorySegment out, int rows, int parts, int part) {
    FloatVector one = splat(1);
    for (int row = 0; row < rows; row++) {
      FloatVector best = splat(0);
      for (int option = firstOption[row]; option < firstOption[row + 1]; option++) {
        FloatVector sum = splat(0);
        for (int term = firstTerm[option]; term < firstTerm[option + 1]; term++) {
          sum = multiplyAdd(load(in, sources[term] * parts + part), splat(weights[term]), sum);
        }
        best = maxPositive(best, sum);
      }
      store(ifBelow(best, one, best, one), out, row * parts + part);
    }
  }
}
