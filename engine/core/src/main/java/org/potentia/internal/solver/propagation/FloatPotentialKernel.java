package org.potentia.internal.solver.propagation;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.number;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.solver.propagation.MoveList.PAIR;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatPotentialKernel implements PotentialKernel {
  private static final float ULP = Math.ulp((float) 1.0);

  @Override
  public void charge(
      int[] heads, LaneArray rewards, LaneArray gains, double margin, LaneArray net) {
    MemorySegment r = rewards.memory();
    MemorySegment g = gains.memory();
    MemorySegment out = net.memory();
    int parts = gains.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      for (int row = 0; row < heads.length; row++) {
        int slot = row * parts + part;
        FloatVector gain = load(g, heads[row] * parts + part);
        store(gain, g, slot);
        store(load(r, slot).sub(gain).sub(splat((float) margin)), out, slot);
      }
    }
  }

  @Override
  public double largest(LaneArray potentials, LaneArray scratch) {
    MemorySegment h = potentials.memory();
    FloatVector most = splat(0);
    for (int slot = 0, slots = potentials.slots(); slot < slots; slot++) {
      most = maxPositive(most, load(h, slot).abs());
    }
    store(most, scratch.memory(), 0);
    double largest = 0;
    for (int lane = 0; lane < LANES; lane++) {
      largest = Math.max(largest, number(scratch.memory(), lane));
    }
    return largest;
  }

  @Override
  public void plant(LaneArray gains, LaneArray potentials, long[] roots) {
    MemorySegment g = gains.memory();
    MemorySegment h = potentials.memory();
    int parts = gains.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      int shift = part * LANES;
      for (int row = 0; row < roots.length; row++) {
        FloatVector held = load(h, row * parts + part);
        FloatVector gain = load(g, row * parts + part);
        roots[row] = withPart(roots[row], shift, ~below(held, gain));
        store(ifBelow(held, gain, splat((float) UNREACHED), splat(0)), h, row * parts + part);
      }
    }
  }

  @Override
  public boolean sweep(long[] pairs, LaneArray net, LaneArray gains, LaneArray potentials) {
    MemorySegment r = net.memory();
    MemorySegment g = gains.memory();
    MemorySegment h = potentials.memory();
    long risen = 0;
    for (int i = 0; i <= pairs.length - PAIR; i += PAIR) {
      risen |= relax((int) pairs[i], pairs[i + 1], r, g, h);
      risen |= relax((int) (pairs[i] >>> 32), pairs[i + 2], r, g, h);
    }
    return risen != 0;
  }

  @Override
  public void mark(
      long[] moves,
      LaneArray net,
      LaneArray gains,
      LaneArray potentials,
      double gainDoubt,
      double doubt,
      long[] marks) {
    MemorySegment r = net.memory();
    MemorySegment g = gains.memory();
    MemorySegment h = potentials.memory();
    FloatVector gainSlack = splat((float) gainDoubt);
    FloatVector slack = splat((float) doubt);
    for (int part = 0; part < gains.vectorsPerRow(); part++) {
      int shift = part * LANES;
      int offset = shift * Float.BYTES;
      for (int choice = 0; choice < moves.length; choice++) {
        int own = (int) (moves[choice] >>> 32) + offset;
        int target = (int) moves[choice] + offset;
        FloatVector lead = loadAt(g, target).sub(loadAt(g, own));
        FloatVector rise = loadAt(h, target).add(loadAt(r, own)).sub(loadAt(h, own));
        FloatVector room = ifBelow(lead, splat(0), lead.add(gainSlack), rise.add(slack));
        marks[choice] = withPart(marks[choice], shift, below(splat(0), room));
      }
    }
  }

  /** Keeps the bits of the earlier parts. */
  private static long withPart(long marks, int shift, long bits) {
    return (marks & ((1L << shift) - 1)) | bits << shift;
  }

  private static long relax(
      int own, long targets, MemorySegment r, MemorySegment g, MemorySegment h) {
    FloatVector gain = loadAt(g, own);
    FloatVector sum =
        max(offer((int) targets, gain, g, h), offer((int) (targets >>> 32), gain, g, h))
            .add(loadAt(r, own));
    FloatVector lowered = multiplyAdd(sum.abs(), splat(-2 * ULP), sum);
    FloatVector old = loadAt(h, own);
    storeAt(max(old, lowered), h, own);
    return below(old, lowered);
  }

  private static FloatVector offer(int target, FloatVector gain, MemorySegment g, MemorySegment h) {
    return ifBelow(loadAt(g, target), gain, splat((float) UNREACHED), loadAt(h, target));
  }
}
