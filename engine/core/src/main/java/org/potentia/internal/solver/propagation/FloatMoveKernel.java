package org.potentia.internal.solver.propagation;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.loadHigh;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.solver.propagation.MoveList.PAIR;
import static org.potentia.internal.solver.propagation.MoveList.STRIP;
import static org.potentia.internal.solver.propagation.MoveTables.GROUP;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

/**
 * The loops step by constants, so that the compiler drops their range checks. With any check left
 * it keeps more values alive than there are registers, and a sweep takes twice as long.
 */
final class FloatMoveKernel implements MoveKernel {
  private final float gamma;
  private final float nextWeight;

  FloatMoveKernel(double gamma, double nextWeight) {
    this.nextWeight = (float) nextWeight;
    this.gamma = (float) gamma;
  }

  @Override
  public void startFromCycles(long[] cycles, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    FloatVector partnersShare = splat((float) (gamma / (1.0 + gamma)));
    for (int i = 0; i <= cycles.length - PAIR; i += PAIR) {
      swap((int) cycles[i], better(r, cycles[i + 1]), r, w, partnersShare);
      swap((int) (cycles[i] >>> 32), better(r, cycles[i + 2]), r, w, partnersShare);
    }
  }

  @Override
  public void sweep(long[] pairs, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    float discount = nextWeight;
    float share = 1 - gamma;
    for (int i = 0; i <= pairs.length - PAIR; i += PAIR) {
      relaxPair(pairs, i, r, w, discount, share);
    }
  }

  @Override
  public void sweepStrips(long[] strips, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    float discount = nextWeight;
    float share = 1 - gamma;
    for (long strip : strips) {
      int line = (int) (strip >>> 32);
      FloatVector target = loadAt(w, line);
      for (int k = 0; k < STRIP; k++) {
        FloatVector next = loadAt(w, line, k + 1);
        relax((int) strip, k, maxPositive(target, next), r, w, discount, share);
        target = next;
      }
    }
  }

  @Override
  public void sweepAndMark(long[] pairs, LaneArray rewards, LaneArray values, long[] risen) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    float discount = nextWeight;
    float share = 1 - gamma;
    int perWord = Long.SIZE / 2 * PAIR;
    for (int first = 0; first < pairs.length; first += perWord) {
      int end = Math.min(pairs.length, first + perWord);
      long marks = 0;
      for (int i = first; i <= end - PAIR; i += PAIR) {
        marks = 4 * marks + relaxPair(pairs, i, r, w, discount, share);
      }
      risen[first / perWord] = marks << ((first - end) / PAIR * 2);
    }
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
    int[] predecessors = tables.predecessors;
    int[] first = tables.firstPredecessor;
    float discount = nextWeight;
    float share = 1 - gamma;
    int found = 0;
    for (int k = 0; k < count; k++) {
      int source = Integer.divideUnsigned(sources[k], LANES * Float.BYTES);
      FloatVector offer = loadAt(w, sources[k]);
      for (int group = first[source]; group < first[source + 1]; group += GROUP) {
        if (found + GROUP >= risen.length) {
          return risen.length;
        }
        for (int i = 0; i < GROUP; i++) {
          int own = predecessors[group + i];
          risen[found] = own;
          found += (int) relax(own, 0, offer, r, w, discount, share);
        }
      }
    }
    return found;
  }

  @Override
  public void findGreatestRise(
      LaneArray values, LaneArray before, int from, int to, LaneArray result, int at) {
    MemorySegment now = values.memory();
    MemorySegment then = before.memory();
    int parts = values.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      FloatVector greatest = splat(0);
      FloatVector where = splat(0);
      FloatVector place = splat(0);
      for (int row = from; row < to; row++) {
        FloatVector rise = load(now, row * parts + part).sub(load(then, row * parts + part));
        where = ifBelow(greatest, rise, place, where);
        greatest = maxPositive(greatest, rise);
        place = place.add(splat(1));
      }
      store(greatest, result.memory(), at * parts + part);
      store(where, result.memory(), (at + 1) * parts + part);
    }
  }

  private static FloatVector better(MemorySegment memory, long addresses) {
    return maxPositive(loadLow(memory, addresses), loadHigh(memory, addresses));
  }

  private static void swap(
      int own, FloatVector partner, MemorySegment r, MemorySegment w, FloatVector partnersShare) {
    FloatVector reward = loadAt(r, own);
    FloatVector cycle = multiplyAdd(partner.sub(reward), partnersShare, reward);
    storeAt(maxPositive(cycle, loadAt(w, own)), w, own);
  }

  /** Returns two bits that say which of the pair's slots rose. */
  private static long relaxPair(
      long[] pairs, int at, MemorySegment r, MemorySegment w, float gamma, float share) {
    long both = pairs[at];
    long first = relax((int) both, 0, better(w, pairs[at + 1]), r, w, gamma, share);
    return 2 * first + relax((int) (both >>> 32), 0, better(w, pairs[at + 2]), r, w, gamma, share);
  }

  /**
   * Raises the slot so many after an address. Returns 1 if any lane rose and 0 if none did, without
   * a branch that could not be predicted.
   */
  private static long relax(
      int own,
      int slots,
      FloatVector next,
      MemorySegment r,
      MemorySegment w,
      float gamma,
      float share) {
    FloatVector backup = multiplyAdd(next, splat(gamma), loadAt(r, own, slots).mul(splat(share)));
    FloatVector old = loadAt(w, own, slots);
    storeAt(maxPositive(old, backup), w, own, slots);
    return -below(old, backup) >>> 63;
  }
}
