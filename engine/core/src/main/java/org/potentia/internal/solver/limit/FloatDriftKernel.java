package org.potentia.internal.solver.limit;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.solver.limit.DriftTable.END_OF_CHOICE;
import static org.potentia.internal.solver.limit.ShortRows.AIM;
import static org.potentia.internal.solver.limit.ShortRows.EVEN;
import static org.potentia.internal.solver.limit.ShortRows.SPREAD;
import static org.potentia.internal.solver.limit.ShortRows.STAY;
import static org.potentia.internal.solver.limit.ShortRows.TRIES;

import java.lang.foreign.MemorySegment;
import java.util.function.DoubleUnaryOperator;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;

final class FloatDriftKernel implements DriftKernel {
  /** Less than a whole step, so that periodic models settle too. */
  private static final float DAMPING = 0.875f;

  private static final float ULP = Math.ulp((float) 1.0);

  private final int[] start;
  private final int[] codes;

  private final Weights oneTry;
  private final Weights allTries;
  private final float error;

  /** Those of the table's sums and of its {@link ShortRows}. */
  private static final class Weights {
    final float[] sums;
    final float[] stars;

    Weights(DriftTable table, DoubleUnaryOperator tries) {
      sums = narrow(table.sumWeights(tries));
      stars = narrow(table.stars.weights(tries));
    }
  }

  FloatDriftKernel(DriftTable table, double error) {
    this.start = table.start;
    this.codes = table.codes.toIntArray();
    this.error = (float) error;
    oneTry = new Weights(table, Math::signum);
    allTries = new Weights(table, tries -> tries * (1 - error));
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
    MemorySegment r = rewards.memory();
    MemorySegment y = out.memory();
    FloatVector gain = load(g, GAIN);
    FloatVector lean = splat(error);
    int[] code = codes;
    int[] first = start;
    float[] sums = oneTry.sums;
    float[] stars = oneTry.stars;
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      FloatVector value = load(x, row);
      FloatVector excess =
          excess(code, first, row, x, value, load(r, row).sub(gain), sums, stars, lean);
      store(multiplyAdd(excess, splat(DAMPING), value), y, row);
      high = max(high, excess);
      lessLow = max(lessLow, excess.neg());
      size = maxPositive(size, value.abs());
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
  public void advance(int[] rows, LaneArray rewards, LaneArray in, LaneArray out, LaneArray gauge) {
    MemorySegment r = rewards.memory();
    MemorySegment x = in.memory();
    MemorySegment y = out.memory();
    FloatVector gain = load(gauge.memory(), GAIN);
    int[] code = codes;
    int[] first = start;
    float[] sums = oneTry.sums;
    float[] stars = oneTry.stars;
    for (int row : rows) {
      FloatVector value = load(x, row);
      FloatVector excess =
          excess(code, first, row, x, value, load(r, row).sub(gain), sums, stars, null);
      store(multiplyAdd(excess, splat(DAMPING), value), y, row);
    }
  }

  @Override
  public void ascend(
      int[] rows, LaneArray rewards, double earning, LaneArray values, LaneArray gauge) {
    MemorySegment x = values.memory();
    MemorySegment g = gauge.memory();
    FloatVector rise = splat(0);
    FloatVector lessLow = splat(-Float.MAX_VALUE);
    MemorySegment r = rewards.memory();
    FloatVector gain = load(g, GAIN);
    FloatVector lean = splat(-error);
    int[] code = codes;
    int[] first = start;
    float[] sums = allTries.sums;
    float[] stars = allTries.stars;
    for (int row : rows) {
      FloatVector old = load(x, row);
      FloatVector net = load(r, row).mul(splat((float) earning)).sub(gain);
      FloatVector raised = old.add(excess(code, first, row, x, old, net, sums, stars, lean));
      FloatVector value = max(old, multiplyAdd(raised.abs(), splat(-2 * ULP), raised));
      store(value, x, row);
      rise = maxPositive(rise, value.sub(old));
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
      FloatVector old = load(x, row);
      FloatVector excess =
          excess(codes, start, row, x, old, zero, allTries.sums, allTries.stars, splat(error));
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

  /**
   * Adds the row's best sum to its net reward. Each term gains {@code lean} times its size, if
   * given.
   */
  private static FloatVector excess(
      int[] code,
      int[] start,
      int row,
      MemorySegment x,
      FloatVector own,
      FloatVector net,
      float[] sums,
      float[] stars,
      @Nullable FloatVector lean) {
    int at = start[row];
    return code[at] >= 0
        ? starExcess(code, at, x, own, net, stars, lean)
        : sumExcess(code, at + 1, start[row + 1], x, own, net, sums, lean);
  }

  private static FloatVector starExcess(
      int[] code,
      int at,
      MemorySegment x,
      FloatVector own,
      FloatVector net,
      float[] weight,
      @Nullable FloatVector lean) {
    int w = code[at];
    FloatVector a = rise(x, code[at + 1], own, lean);
    FloatVector b = rise(x, code[at + 2], own, lean);
    FloatVector c = rise(x, code[at + 3], own, lean);
    FloatVector d = rise(x, code[at + 4], own, lean);
    FloatVector shared;
    FloatVector best;
    if (weight[w + EVEN] > 0) {
      shared = multiplyAdd(a.add(b).add(c.add(d)), splat(weight[w + SPREAD]), net);
      best = aimed(max(max(a, b), max(c, d)), shared, weight, w);
    } else {
      shared = multiplyAdd(a, splat(weight[w + SPREAD]), net);
      shared = multiplyAdd(b, splat(weight[w + SPREAD + 1]), shared);
      shared = multiplyAdd(c, splat(weight[w + SPREAD + 2]), shared);
      shared = multiplyAdd(d, splat(weight[w + SPREAD + 3]), shared);
      best =
          max(
              max(aimed(a, shared, weight, w), aimed(b, shared, weight, w + 1)),
              max(aimed(c, shared, weight, w + 2), aimed(d, shared, weight, w + 3)));
    }
    return weight[w + STAY] > 0 ? max(best, shared.mul(splat(weight[w + STAY]))) : best;
  }

  private static FloatVector aimed(FloatVector rise, FloatVector shared, float[] weight, int arm) {
    return multiplyAdd(rise, splat(weight[arm + AIM]), shared).mul(splat(weight[arm + TRIES]));
  }

  private static FloatVector sumExcess(
      int[] code,
      int from,
      int to,
      MemorySegment x,
      FloatVector own,
      FloatVector net,
      float[] weight,
      @Nullable FloatVector lean) {
    FloatVector shared = net;
    FloatVector sum = net;
    FloatVector best = splat(-Float.MAX_VALUE / 2);
    // One flat loop, because the compiler's set-up for a loop costs more than a short sum.
    for (int at = from; at < to; at++) {
      if (code[at] >= 0) {
        sum = multiplyAdd(rise(x, code[at], own, lean), splat(weight[at]), sum);
      } else if (code[at] == END_OF_CHOICE) {
        best = max(best, sum.mul(splat(weight[at])));
        sum = shared;
      } else {
        shared = sum;
      }
    }
    return best;
  }

  private static FloatVector rise(
      MemorySegment x, int target, FloatVector own, @Nullable FloatVector lean) {
    FloatVector rise = load(x, target).sub(own);
    return lean == null ? rise : multiplyAdd(rise.abs(), lean, rise);
  }
}
