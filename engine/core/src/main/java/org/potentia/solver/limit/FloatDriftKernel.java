package org.potentia.solver.limit;

import static org.potentia.lanes.FloatOps.ifBelow;
import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.max;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.narrow;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;

final class FloatDriftKernel implements DriftKernel {
  /** Less than a whole step, so that periodic models settle too. */
  private static final float DAMPING = 0.875f;

  private static final float ULP = Math.ulp((float) 1.0);

  private final int[] start;
  private final int[] codes;

  /** The table's weights with 1 in every head, and with its number of tries rounded down. */
  private final float[] oneTry;

  private final float[] allTries;
  private final float error;

  FloatDriftKernel(DriftTable table, double error) {
    this.start = table.start;
    this.codes = table.codes.toIntArray();
    this.error = (float) error;
    oneTry = narrow(table.weights.toDoubleArray());
    allTries = oneTry.clone();
    for (int head = 0; head < codes.length; head += 1 + codes[head]) {
      oneTry[head] = 1;
      allTries[head] *= 1 - this.error;
    }
  }

  @Override
  public void step(
      int[] rows, LaneArray rewards, LaneArray in, LaneArray out, double slack, LaneArray gauge) {
    MemorySegment x = in.memory();
    MemorySegment g = gauge.memory();
    FloatVector high = splat(-Float.MAX_VALUE);
    FloatVector lessLow = high;
    FloatVector highest = high;
    FloatVector size = splat(0);
    FloatVector seed = size;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      store(load(rewards.memory(), row).sub(load(g, GAIN)), g, EXCESS);
      addDrift(row, x, oneTry, error, g);
      FloatVector excess = load(g, EXCESS);
      FloatVector value = load(x, row);
      store(multiplyAdd(excess, splat(DAMPING), value), out.memory(), row);
      high = max(high, excess);
      lessLow = max(lessLow, excess.neg());
      size = max(size, value.abs());
      FloatVector score = ifBelow(splat((float) -slack), excess, value, highest);
      seed = ifBelow(highest, score, splat((float) i), seed);
      highest = max(highest, score);
    }
    store(high, g, HIGH);
    store(lessLow.neg(), g, LOW);
    store(size, g, SIZE);
    store(seed, g, SEED);
  }

  @Override
  public void ascend(
      int[] rows, LaneArray rewards, double earning, LaneArray values, LaneArray gauge) {
    MemorySegment x = values.memory();
    MemorySegment g = gauge.memory();
    FloatVector rise = splat(0);
    FloatVector lessLow = splat(-Float.MAX_VALUE);
    for (int row : rows) {
      store(load(rewards.memory(), row).mul(splat((float) earning)).sub(load(g, GAIN)), g, EXCESS);
      addDrift(row, x, allTries, -error, g);
      FloatVector old = load(x, row);
      FloatVector raised = old.add(load(g, EXCESS));
      FloatVector value = max(old, multiplyAdd(raised.abs(), splat(-2 * ULP), raised));
      store(value, x, row);
      rise = max(rise, value.sub(old));
      lessLow = max(lessLow, value.neg());
    }
    store(rise, g, HIGH);
    store(lessLow.neg(), g, LOW);
  }

  @Override
  public void descend(int[] rows, LaneArray floor, LaneArray values, LaneArray gauge) {
    MemorySegment x = values.memory();
    MemorySegment g = gauge.memory();
    FloatVector zero = splat(0);
    FloatVector high = zero;
    FloatVector height = zero;
    for (int row : rows) {
      store(zero, g, EXCESS);
      addDrift(row, x, allTries, error, g);
      FloatVector excess = load(g, EXCESS);
      FloatVector old = load(x, row);
      // Rising by one ulp at least, but by no more, lets a plateau become exactly level.
      FloatVector up = max(excess, old.mul(splat(0.501f * ULP)));
      FloatVector down = max(zero, multiplyAdd(old, splat(ULP), excess).neg()).neg();
      FloatVector least = load(floor.memory(), row);
      FloatVector value = max(least, old.add(ifBelow(zero, excess, up, down)));
      store(value, x, row);
      high = max(high, excess);
      height = max(height, value.sub(least));
    }
    store(high, g, HIGH);
    store(height, g, SIZE);
  }

  @Override
  public void lift(int[] rows, LaneArray in, LaneArray out, double height) {
    FloatVector highest = splat(0);
    FloatVector lessLowest = splat(-1);
    for (int row : rows) {
      highest = max(highest, load(in.memory(), row));
      lessLowest = max(lessLowest, load(in.memory(), row).neg());
    }
    FloatVector range = max(highest.add(lessLowest), splat((float) height));
    for (int row : rows) {
      FloatVector value = load(in.memory(), row);
      FloatVector share = value.add(lessLowest).div(range);
      FloatVector arch = multiplyAdd(share.mul(share), splat(-0.5f), splat(1));
      FloatVector lifted = multiplyAdd(arch, splat((float) height), value);
      store(ifBelow(lifted, highest, lifted, highest), out.memory(), row);
    }
  }

  @Override
  public void fill(int[] rows, LaneArray source, int sourceRow, LaneArray target) {
    for (int row : rows) {
      store(load(source.memory(), sourceRow), target.memory(), row);
    }
  }

  @Override
  public void copy(int[] rows, int[] sourceOfRow, LaneArray source, LaneArray target) {
    for (int row : rows) {
      store(load(source.memory(), sourceOfRow[row]), target.memory(), row);
    }
  }

  /** Completes the row's excess in the gauge. Each term gains {@code lean} times its size. */
  private void addDrift(int row, MemorySegment x, float[] weight, float lean, MemorySegment gauge) {
    int[] code = codes;
    int at = start[row];
    int end = start[row + 1];
    FloatVector own = load(x, row);
    FloatVector slant = splat(lean);
    FloatVector shared = load(gauge, EXCESS);
    for (int last = at + code[at++]; at <= last; at++) {
      FloatVector rise = load(x, code[at]).sub(own);
      shared = multiplyAdd(multiplyAdd(rise.abs(), slant, rise), splat(weight[at]), shared);
    }
    FloatVector best = splat(-Float.MAX_VALUE / 2);
    while (at < end) {
      FloatVector tries = splat(weight[at]);
      FloatVector sum = shared;
      for (int last = at + code[at++]; at <= last; at++) {
        FloatVector rise = load(x, code[at]).sub(own);
        sum = multiplyAdd(multiplyAdd(rise.abs(), slant, rise), splat(weight[at]), sum);
      }
      best = max(best, sum.mul(tries));
    }
    store(best, gauge, EXCESS);
  }
}
