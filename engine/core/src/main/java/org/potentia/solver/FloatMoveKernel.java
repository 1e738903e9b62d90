package org.potentia.solver;

import static org.potentia.lanes.FloatOps.below;
import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;
import static org.potentia.solver.MoveTables.ENTRY;
import static org.potentia.solver.MoveTables.NEIGHBOURS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

final class FloatMoveKernel implements MoveKernel {
  private final float gamma;

  FloatMoveKernel(double gamma) {
    this.gamma = (float) gamma;
  }

  @Override
  public void startFromCycles(int[] partners, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    FloatVector partnersShare = splat((float) (gamma / (1.0 + gamma)));
    for (int i = 0; i < partners.length; i += ENTRY) {
      int slot = partners[i];
      FloatVector a = maxPositive(load(r, partners[i + 1]), load(r, partners[i + 2]));
      FloatVector b = maxPositive(load(r, partners[i + 3]), load(r, partners[i + 4]));
      FloatVector own = load(r, slot);
      FloatVector cycle = multiplyAdd(maxPositive(a, b).sub(own), partnersShare, own);
      store(maxPositive(cycle, load(w, slot)), w, slot);
    }
  }

  @Override
  public int sweep(
      int[] entries, boolean backward, LaneArray rewards, LaneArray values, int[] risen) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    FloatVector later = splat(gamma);
    FloatVector now = splat(1 - gamma);
    int step = backward ? -ENTRY : ENTRY;
    int end = backward ? -ENTRY : entries.length;
    int count = 0;
    for (int i = backward ? entries.length - ENTRY : 0; i != end; i += step) {
      int slot = entries[i];
      FloatVector b = maxPositive(load(w, entries[i + 4]), load(w, entries[i + 3]));
      FloatVector a = maxPositive(load(w, entries[i + 2]), load(w, entries[i + 1]));
      FloatVector backup = multiplyAdd(maxPositive(a, b), later, load(r, slot).mul(now));
      FloatVector old = load(w, slot);
      store(maxPositive(old, backup), w, slot);
      risen[count] = slot;
      count += oneIfAny(below(old, backup));
    }
    return count;
  }

  @Override
  public int push(
      MoveTables tables,
      int[] sources,
      int count,
      LaneArray rewards,
      LaneArray values,
      int[] risen) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    FloatVector later = splat(gamma);
    FloatVector now = splat(1 - gamma);
    int[] entries = tables.predecessors;
    int[] first = tables.firstPredecessor;
    int found = 0;
    for (int k = 0; k < count; k++) {
      int source = sources[k];
      FloatVector offer = load(w, source);
      for (int i = first[source]; i < first[source + 1]; i += ENTRY) {
        if (found + NEIGHBOURS >= risen.length) {
          return risen.length;
        }
        for (int n = 1; n <= NEIGHBOURS; n++) {
          int slot = entries[i + n];
          FloatVector backup = multiplyAdd(offer, later, load(r, slot).mul(now));
          FloatVector old = load(w, slot);
          store(maxPositive(old, backup), w, slot);
          risen[found] = slot;
          found += oneIfAny(below(old, backup));
        }
      }
    }
    return found;
  }

  /** Without a branch, which the processor could not predict. */
  private static int oneIfAny(long lanes) {
    return (int) (-lanes >>> 63);
  }
}
