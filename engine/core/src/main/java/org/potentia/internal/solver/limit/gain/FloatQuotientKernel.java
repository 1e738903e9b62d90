package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.solver.limit.gain.EliminationPattern.EXTRA_COLUMNS;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Eliminates as Grassmann, Taksar and Heyman (1985) do: a pivot is the sum of what leaves. */
final class FloatQuotientKernel implements QuotientKernel {
  private static final float ULP = Math.ulp((float) 1.0);
  private static final float LEAST_NORMAL = Math.nextUp((float) 0.0) / ULP;

  private final int size;
  private final int[] rowOfPosition;
  private final int[] firstOption;
  private final int[] firstTerm;
  private final int[] targets;
  private final int[] columns;
  private final float[] weights;
  private final int[] firstLower;
  private final int[] lower;
  private final int[] firstUpper;
  private final int[] upper;

  /** At worst eight roundoffs for each operation of the elimination. */
  private final float error;

  /** By position, the number of the chosen option among the node's. */
  private final LaneArray policy;

  /** The row in hand, by column. It is all 0 between rows. */
  private final LaneArray row;

  /** The upper factor, divided by the pivots. */
  private final LaneArray factors;

  /** By position, the pay and then the time. */
  private final LaneArray earnings;

  FloatQuotientKernel(EliminationPattern pattern, LaneArray values) {
    rowOfPosition = pattern.rowOfPosition;
    size = rowOfPosition.length;
    firstOption = pattern.firstOption;
    firstTerm = pattern.firstTerm.elements();
    targets = pattern.targets.elements();
    columns = pattern.columns.elements();
    weights = narrow(pattern.weights.toDoubleArray());
    firstLower = pattern.firstLower;
    lower = pattern.lower.elements();
    firstUpper = pattern.firstUpper;
    upper = pattern.upper.elements();
    error = (float) (4 * ULP * pattern.work);
    LaneType type = values.type();
    policy = new LaneArray(type, size, values.width());
    row = new LaneArray(type, size + EXTRA_COLUMNS, type.lanes());
    factors = new LaneArray(type, firstUpper[size], type.lanes());
    earnings = new LaneArray(type, 2 * size, type.lanes());
  }

  @Override
  public void reset() {
    policy.clear();
  }

  @Override
  public void iterate(LaneArray values, LaneArray guess) {
    for (int part = 0, parts = values.vectorsPerRow(); part < parts; part++) {
      for (int position = 0; position < size; position++) {
        choose(position, values.memory(), guess.memory(), parts, part);
        scatter(position, values.memory(), parts, part);
        eliminate(position);
        divide(position);
      }
      for (int position = size - 1; position >= 0; position--) {
        substitute(position);
        record(position, values.memory(), guess.memory(), parts, part);
      }
    }
  }

  private void choose(int position, MemorySegment pay, MemorySegment guess, int parts, int part) {
    FloatVector own = load(guess, rowOfPosition[position] * parts + part);
    FloatVector old = load(policy.memory(), position * parts + part);
    FloatVector chosen = old;
    FloatVector best = splat(-Float.MAX_VALUE);
    for (int first = firstOption[position], at = first; at < firstOption[position + 1]; at++) {
      FloatVector option = splat(at - first);
      // The old option's head start keeps rounding from changing the policy.
      FloatVector sum = ifBelow(old.sub(option).abs(), splat(0.5f), splat(ULP), splat(0));
      for (int term = firstTerm[at]; term < firstTerm[at + 1]; term++) {
        FloatVector next = load(columns[term] == size ? pay : guess, targets[term] * parts + part);
        sum = multiplyAdd(next.sub(own), splat(weights[term]), sum);
      }
      chosen = ifBelow(best, sum, option, chosen);
      best = max(best, sum);
    }
    store(chosen, policy.memory(), position * parts + part);
  }

  private void scatter(int position, MemorySegment pay, int parts, int part) {
    MemorySegment w = row.memory();
    FloatVector chosen = load(policy.memory(), position * parts + part);
    FloatVector paid = splat(0);
    for (int first = firstOption[position], at = first; at < firstOption[position + 1]; at++) {
      FloatVector taken =
          ifBelow(chosen.sub(splat(at - first)).abs(), splat(0.5f), splat(1), splat(0));
      for (int term = firstTerm[at]; term < firstTerm[at + 1]; term++) {
        FloatVector weight = taken.mul(splat(weights[term]));
        store(load(w, columns[term]).add(weight), w, columns[term]);
        if (columns[term] == size) {
          paid = multiplyAdd(weight, load(pay, targets[term] * parts + part), paid);
        }
      }
    }
    store(paid, w, size + 1);
    store(splat(1), w, size + 2);
  }

  private void eliminate(int position) {
    MemorySegment w = row.memory();
    MemorySegment u = factors.memory();
    // Loads before the loop let the compiler drop the checks on the memory from within it.
    load(w, 0);
    load(u, 0);
    for (int entry = firstLower[position]; entry < firstLower[position + 1]; entry++) {
      int earlier = lower[entry];
      FloatVector weight = load(w, earlier);
      store(splat(0), w, earlier);
      for (int at = firstUpper[earlier], end = firstUpper[earlier + 1]; at < end; at++) {
        store(multiplyAdd(weight, load(u, at), load(w, upper[at])), w, upper[at]);
      }
    }
    store(splat(0), w, position);
  }

  private void divide(int position) {
    MemorySegment w = row.memory();
    int end = firstUpper[position + 1];
    FloatVector pivot = splat(0);
    for (int at = firstUpper[position]; at < end - 2; at++) {
      pivot = pivot.add(load(w, upper[at]));
    }
    FloatVector inverse = splat(1).div(pivot);
    for (int at = firstUpper[position]; at < end; at++) {
      store(load(w, upper[at]).mul(inverse), factors.memory(), at);
      store(splat(0), w, upper[at]);
    }
  }

  private void substitute(int position) {
    MemorySegment u = factors.memory();
    MemorySegment x = earnings.memory();
    int end = firstUpper[position + 1];
    FloatVector pay = load(u, end - 2);
    FloatVector time = load(u, end - 1);
    for (int at = firstUpper[position]; at < end - EXTRA_COLUMNS; at++) {
      pay = multiplyAdd(load(u, at), load(x, 2 * upper[at]), pay);
      time = multiplyAdd(load(u, at), load(x, 2 * upper[at] + 1), time);
    }
    store(pay, x, 2 * position);
    store(time, x, 2 * position + 1);
  }

  /** A pivot that underflowed leaves a time that is infinite or NaN, and so proves nothing. */
  private void record(
      int position, MemorySegment values, MemorySegment guess, int parts, int part) {
    int slot = rowOfPosition[position] * parts + part;
    FloatVector pay = load(earnings.memory(), 2 * position);
    FloatVector time = load(earnings.memory(), 2 * position + 1);
    // What underflow loses grows with the length of the run.
    FloatVector proven = pay.sub(multiplyAdd(time, splat(LEAST_NORMAL), splat(error)));
    FloatVector value = ifBelow(load(values, slot), proven, proven, load(values, slot));
    store(value, values, slot);
    store(ifBelow(splat(-1), proven, max(value, pay), value), guess, slot);
  }
}
