package org.potentia.internal.solver;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.model.Mdp;

final class FloatLossKernel implements LossKernel {
  private static final int VECTOR_BYTES = LANES * Float.BYTES;

  private final Mdp mdp;
  private final long[] steps;

  FloatLossKernel(Mdp mdp, long[] steps) {
    this.mdp = mdp;
    this.steps = steps;
  }

  @Override
  public void findBaselines(LaneArray values, int[] choices, LaneArray baselines) {
    MemorySegment in = values.memory();
    MemorySegment out = baselines.memory();
    int parts = values.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      for (int row = 0; row < choices.length; row++) {
        FloatVector next = splat(0);
        for (int t = mdp.firstTransition(choices[row]); t < mdp.endTransition(choices[row]); t++) {
          FloatVector value = loadAt(in, (int) steps[t] + part * VECTOR_BYTES);
          next = multiplyAdd(value, splat((float) mdp.probability(t)), next);
        }
        store(next, out, row * parts + part);
      }
    }
  }

  /** One flat loop: a choice's last transition overwrites what its earlier ones stored. */
  @Override
  public void findLosses(
      int from, int to, LaneArray values, LaneArray baselines, LaneArray target) {
    MemorySegment in = values.memory();
    MemorySegment bases = baselines.memory();
    MemorySegment out = target.memory();
    long[] table = steps;
    int parts = values.vectorsPerRow();
    FloatVector zero = splat(0);
    for (int part = 0; part < parts; part++) {
      FloatVector next = splat(0);
      int slot = part;
      for (int t = mdp.firstTransition(from), end = mdp.endTransition(to - 1); t < end; t++) {
        int own = (int) (table[t] >>> 32);
        FloatVector value = loadAt(in, (int) table[t] + part * VECTOR_BYTES);
        next = multiplyAdd(value, splat((float) mdp.probability(t)), next);
        FloatVector baseline = loadAt(bases, (own & ~1) + part * VECTOR_BYTES);
        store(maxPositive(zero, baseline.sub(next)), out, slot);
        if ((own & 1) != 0) {
          next = splat(0);
          slot += parts;
        }
      }
    }
  }
}
