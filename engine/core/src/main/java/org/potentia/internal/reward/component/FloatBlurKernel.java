package org.potentia.internal.reward.component;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.Scale;

final class FloatBlurKernel implements BlurKernel {
  private final int[] firstKnot;
  private final float[] weights;
  private final int taps;

  FloatBlurKernel(BlurAxis axis) {
    firstKnot = axis.firstKnot;
    weights = narrow(axis.weights);
    taps = axis.taps;
  }

  @Override
  public void blur(
      int[] positions, int from, int to, LaneArray source, int mask, int span, LaneArray target) {
    MemorySegment x = source.memory();
    MemorySegment y = target.memory();
    float[] weight = weights;
    for (int i = from; i < to; i++) {
      int knot = firstKnot[positions[i]];
      int first = positions[i] * taps;
      for (int part = 0; part < span; part++) {
        FloatVector sum = splat(0);
        for (int tap = 0; tap < taps; tap += BlurAxis.STRIDE) {
          int k = knot + tap;
          int w = first + tap;
          FloatVector a = load(x, (k & mask) * span + part).mul(splat(weight[w]));
          FloatVector b = load(x, ((k + 1) & mask) * span + part).mul(splat(weight[w + 1]));
          FloatVector c = load(x, ((k + 2) & mask) * span + part).mul(splat(weight[w + 2]));
          FloatVector d = load(x, ((k + 3) & mask) * span + part).mul(splat(weight[w + 3]));
          sum = sum.add(a.add(b).add(c.add(d)));
        }
        store(sum, y, (i - from) * span + part);
      }
    }
  }

  /** Abramowitz and Stegun's formula 26.2.19, which needs neither a table nor an exponential. */
  @Override
  public void toUniform(LaneArray field, int rows, Scale scale) {
    MemorySegment memory = field.memory();
    FloatVector offset = splat((float) scale.offset());
    FloatVector factor = splat((float) scale.factor());
    for (int slot = 0, slots = rows * field.vectorsPerRow(); slot < slots; slot++) {
      FloatVector z = load(memory, slot);
      FloatVector x = z.abs();
      FloatVector p = x.mul(splat((float) 0.0000053830)).add(splat((float) 0.0000488906));
      p = p.mul(x).add(splat((float) 0.0000380036));
      p = p.mul(x).add(splat((float) 0.0032776263));
      p = p.mul(x).add(splat((float) 0.0211410061));
      p = p.mul(x).add(splat((float) 0.0498673470));
      p = p.mul(x).add(splat(1));
      p = p.mul(p);
      p = p.mul(p);
      p = p.mul(p);
      FloatVector tail = splat(0.5f).div(p.mul(p));
      store(ifBelow(z, splat(0), tail, splat(1).sub(tail)).mul(factor).add(offset), memory, slot);
    }
  }
}
