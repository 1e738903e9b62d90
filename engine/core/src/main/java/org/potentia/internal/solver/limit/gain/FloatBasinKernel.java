package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

final class FloatBasinKernel implements BasinKernel {
  @Override
  public void fill(int[] rows, LaneArray level, LaneArray target) {
    for (int part = 0, parts = target.vectorsPerRow(); part < parts; part++) {
      for (int row : rows) {
        store(load(level.memory(), part), target.memory(), row * parts + part);
      }
    }
  }

  @Override
  public void findPeak(int[] rows, LaneArray values, LaneArray level) {
    MemorySegment x = values.memory();
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector peak = splat(-Float.MAX_VALUE);
      for (int row : rows) {
        peak = max(peak, load(x, row * parts + part));
      }
      store(peak, level.memory(), part);
    }
  }

  @Override
  public void findDrifts(
      int[] rows, LaneArray rewards, LaneArray next, LaneArray values, LaneArray out) {
    FloatVector greatest = splat(-Float.MAX_VALUE);
    FloatVector lessLeast = greatest;
    FloatVector size = splat(0);
    FloatVector total = splat(0);
    for (int row : rows) {
      FloatVector value = load(values.memory(), row);
      FloatVector drift = load(next.memory(), row).sub(value).add(load(rewards.memory(), row));
      greatest = max(greatest, drift);
      lessLeast = max(lessLeast, drift.neg());
      size = max(size, value.abs());
      total = total.add(drift);
    }
    store(lessLeast.neg(), out.memory(), 0);
    store(greatest, out.memory(), 1);
    store(multiplyAdd(total, splat(0), size), out.memory(), 2);
  }

  @Override
  public void subtract(int[] rows, LaneArray level, LaneArray values) {
    MemorySegment x = values.memory();
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector amount = load(level.memory(), part);
      for (int row : rows) {
        store(load(x, row * parts + part).sub(amount), x, row * parts + part);
      }
    }
  }

  @Override
  public void sinkLaggards(
      int[] rows,
      LaneArray before,
      LaneArray values,
      LaneArray level,
      double depth,
      LaneArray out) {
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      FloatVector bar = load(level.memory(), part);
      for (int row : rows) {
        int slot = row * parts + part;
        FloatVector value = load(values.memory(), slot);
        FloatVector rise = value.sub(load(before.memory(), slot));
        store(ifBelow(rise, bar, value.sub(splat((float) depth)), value), out.memory(), slot);
      }
    }
  }
}
