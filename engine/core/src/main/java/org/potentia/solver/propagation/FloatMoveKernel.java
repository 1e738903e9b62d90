package org.potentia.solver.propagation;

import static org.potentia.lanes.FloatOps.LANES;
import static org.potentia.lanes.FloatOps.below;
import static org.potentia.lanes.FloatOps.loadAt;
import static org.potentia.lanes.FloatOps.loadHigh;
import static org.potentia.lanes.FloatOps.loadLow;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.storeAt;
import static org.potentia.solver.propagation.MoveTables.GROUP;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

/**
 * The loops step by constants, so that the compiler drops their range checks. With any check left
 * it keeps more values alive than there are registers, and a sweep takes twice as long.
 */
final class FloatMoveKernel implements MoveKernel {
  private final float gamma;

  FloatMoveKernel(double gamma) {
    this.gamma = (float) gamma;
  }

  @Override
  public void startFromCycles(MoveList cycles, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    int[] from = cycles.from;
    long[] to = cycles.to;
    FloatVector partnersShare = splat((float) (gamma / (1.0 + gamma)));
    for (int entry = 0; entry < from.length; entry++) {
      int own = from[entry];
      FloatVector reward = loadAt(r, own);
      FloatVector cycle = multiplyAdd(better(r, to[entry]).sub(reward), partnersShare, reward);
      storeAt(maxPositive(cycle, loadAt(w, own)), w, own);
    }
  }

  @Override
  public void sweep(MoveList moves, LaneArray rewards, LaneArray values) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    int[] from = moves.from;
    long[] to = moves.to;
    float discount = gamma;
    // Left with one entry a turn, the compiler unrolls further than its registers reach.
    for (int entry = 0; entry < from.length - 1; entry += 2) {
      relax(from[entry], better(w, to[entry]), r, w, discount);
      relax(from[entry + 1], better(w, to[entry + 1]), r, w, discount);
    }
  }

  @Override
  public void sweepAndMark(MoveList moves, LaneArray rewards, LaneArray values, long[] risen) {
    MemorySegment r = rewards.memory();
    MemorySegment w = values.memory();
    int[] from = moves.from;
    long[] to = moves.to;
    float discount = gamma;
    for (int first = 0; first < from.length; first += Long.SIZE) {
      int end = Math.min(from.length, first + Long.SIZE);
      long marks = 0;
      for (int entry = first; entry < end - 1; entry += 2) {
        long one = relax(from[entry], better(w, to[entry]), r, w, discount);
        marks =
            4 * marks + 2 * one + relax(from[entry + 1], better(w, to[entry + 1]), r, w, discount);
      }
      risen[first / Long.SIZE] = marks << (first - end);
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
    float discount = gamma;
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
          found += (int) relax(own, offer, r, w, discount);
        }
      }
    }
    return found;
  }

  private static FloatVector better(MemorySegment memory, long addresses) {
    return maxPositive(loadLow(memory, addresses), loadHigh(memory, addresses));
  }

  /** Returns 1 if any lane rose and 0 if none did, without a branch that could not be predicted. */
  private static long relax(
      int own, FloatVector next, MemorySegment r, MemorySegment w, float gamma) {
    FloatVector backup = multiplyAdd(next, splat(gamma), loadAt(r, own).mul(splat(1 - gamma)));
    FloatVector old = loadAt(w, own);
    storeAt(maxPositive(old, backup), w, own);
    return -below(old, backup) >>> 63;
  }
}
