package org.potentia.internal.solver.evaluation;

import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadHigh;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

/**
 * The inner loops end on marks in the data, not on counts. The compiler gives a counted loop a
 * prologue and an epilogue, which cost more than the two or three turns that these take.
 */
final class FloatResponseKernel implements ResponseKernel {
  /** A weight this close to 0 or 1 is a sum of shares that add up to it. */
  private static final double WHOLE = 1e-14;

  private final InducedMdp induced;
  private final double gamma;
  private final ResponseArrays arrays;
  private final LaneArray weights;

  /** For each weight p, 1 / (1 - γp): what staying with that probability multiplies a value by. */
  private final LaneArray factors;

  FloatResponseKernel(InducedMdp induced, double gamma, ResponseArrays arrays) {
    this.induced = induced;
    this.gamma = gamma;
    this.arrays = arrays;
    this.weights = arrays.blank(induced.weights);
    this.factors = weights.blank();
  }

  @Override
  public boolean weigh(StochasticPolicy policyH, StochasticPolicy policyA) {
    MemorySegment h = policyH.probabilities.memory();
    MemorySegment a = policyA.probabilities.memory();
    MemorySegment w = weights.memory();
    MemorySegment f = factors.memory();
    int[] parts = induced.parts;
    double[] probabilities = induced.partProbabilities;
    FloatVector one = splat(1);
    FloatVector later = splat((float) gamma);
    FloatVector now = splat((float) (1 - gamma));
    long mixed = 0;
    for (int part = 0; part < probabilities.length; ) {
      FloatVector sum = splat(0);
      do {
        FloatVector both = load(h, parts[3 * part]).mul(load(a, parts[3 * part + 1]));
        sum = multiplyAdd(both, splat((float) probabilities[part]), sum);
        part++;
      } while (parts[3 * part - 1] == InducedMdp.MORE);
      FloatVector rest = one.sub(sum);
      store(sum, w, parts[3 * part - 1]);
      store(one.div(multiplyAdd(later, rest, now)), f, parts[3 * part - 1]);
      mixed |= below(splat((float) WHOLE), rest.mul(sum));
    }
    return mixed == 0;
  }

  @Override
  public void sweep(boolean backward) {
    MemorySegment r = arrays.rewards.memory();
    MemorySegment x = arrays.values.memory();
    MemorySegment w = weights.memory();
    MemorySegment f = factors.memory();
    int[] start = induced.start;
    long[] code = induced.code;
    int rows = induced.rows();
    FloatVector later = splat((float) gamma);
    FloatVector now = splat((float) (1 - gamma));
    MemorySegment gauges = arrays.gauges.memory();
    store(splat(0), gauges, ResponseArrays.CHANGE);
    for (int i = 0; i < rows; i++) {
      int row = backward ? rows - 1 - i : i;
      FloatVector reward = load(r, row).mul(now);
      FloatVector best = splat(0);
      for (int at = start[row], end = start[row + 1]; at < end; ) {
        FloatVector next = splat(0);
        do {
          next = addGroup(next, x, w, code, at);
          at += InducedMdp.GROUP;
        } while (code[at - 1] == InducedMdp.MORE);
        best = maxPositive(best, multiplyAdd(later, next, reward).mul(loadLow(f, code[at - 1])));
      }
      raise(gauges, ResponseArrays.CHANGE, load(x, row).sub(best).abs());
      store(best, x, row);
    }
  }

  @Override
  public void lookAhead() {
    MemorySegment r = arrays.rewards.memory();
    MemorySegment x = arrays.values.memory();
    MemorySegment byChoice = arrays.policy.probabilities.memory();
    MemorySegment power = arrays.power.memory();
    MemorySegment w = weights.memory();
    int[] start = induced.start;
    long[] code = induced.code;
    int rows = induced.rows();
    FloatVector later = splat((float) gamma);
    FloatVector now = splat((float) (1 - gamma));
    MemorySegment gauges = arrays.gauges.memory();
    store(splat(0), gauges, ResponseArrays.RISE);
    store(splat(0), gauges, ResponseArrays.FALL);
    for (int row = 0, at = 0, choice = 0; row < rows; row++) {
      FloatVector value = load(x, row);
      FloatVector best = splat(0);
      for (int end = start[row + 1]; at < end; ) {
        FloatVector next = splat(0);
        do {
          next = addGroup(next, x, w, code, at);
          at += InducedMdp.GROUP;
        } while (code[at - 1] == InducedMdp.MORE);
        next = multiplyAdd(value, loadLow(w, code[at - 1]), next);
        store(next, byChoice, StochasticPolicy.entry(choice++));
        best = maxPositive(best, next);
      }
      store(best, power, row);
      FloatVector residual = multiplyAdd(later, best, load(r, row).mul(now)).sub(value);
      raise(gauges, ResponseArrays.RISE, residual);
      raise(gauges, ResponseArrays.FALL, residual.neg());
    }
  }

  @Override
  public void findSuccessors(LaneArray rowNumbers, LaneArray successors) {
    lookAhead();
    MemorySegment numbers = rowNumbers.memory();
    MemorySegment byChoice = arrays.policy.probabilities.memory();
    MemorySegment w = weights.memory();
    MemorySegment out = successors.memory();
    int[] start = induced.start;
    long[] code = induced.code;
    int rows = induced.rows();
    for (int row = 0, at = 0, choice = 0; row < rows; row++) {
      FloatVector best = splat(-1);
      FloatVector successor = splat(0);
      for (int end = start[row + 1]; at < end; ) {
        // With one outcome, the expected number of the next row is that row's number.
        FloatVector where = splat(0);
        do {
          where = addGroup(where, numbers, w, code, at);
          at += InducedMdp.GROUP;
        } while (code[at - 1] == InducedMdp.MORE);
        where = multiplyAdd(load(numbers, row), loadLow(w, code[at - 1]), where);
        FloatVector next = load(byChoice, StochasticPolicy.entry(choice++));
        successor = ifBelow(best, next, where, successor);
        best = maxPositive(best, next);
      }
      store(successor, out, row);
    }
  }

  private static void raise(MemorySegment gauges, int gauge, FloatVector candidate) {
    store(maxPositive(load(gauges, gauge), candidate), gauges, gauge);
  }

  private static FloatVector addGroup(
      FloatVector sum, MemorySegment x, MemorySegment w, long[] code, int at) {
    FloatVector total = addTerm(sum, x, w, code[at]);
    total = addTerm(total, x, w, code[at + 1]);
    total = addTerm(total, x, w, code[at + 2]);
    if (code[at + 3] != InducedMdp.PADDING) {
      total = addTerm(addTerm(total, x, w, code[at + 3]), x, w, code[at + 4]);
    }
    return total;
  }

  private static FloatVector addTerm(FloatVector sum, MemorySegment x, MemorySegment w, long term) {
    return multiplyAdd(loadLow(x, term), loadHigh(w, term), sum);
  }

  @Override
  public void splitTies() {
    MemorySegment power = arrays.power.memory();
    MemorySegment policy = arrays.policy.probabilities.memory();
    int[] firstChoice = induced.firstChoice;
    int rows = induced.rows();
    FloatVector zero = splat(0);
    FloatVector one = splat(1);
    double[] distinct = induced.distinct;
    long[] level = arrays.level;
    FloatVector margin = splat(Float.MAX_VALUE);
    for (int row = 0; row < rows; row++) {
      int first = StochasticPolicy.entry(firstChoice[row]);
      int end = StochasticPolicy.entry(firstChoice[row + 1]);
      FloatVector best = load(power, row);
      FloatVector tied = zero;
      FloatVector rivals = zero;
      for (int at = first; at < end; at++) {
        FloatVector behind = best.sub(load(policy, at));
        FloatVector distance = ifBelow(zero, behind, behind, margin);
        margin = ifBelow(distance, margin, distance, margin);
        FloatVector counts = ifBelow(zero, behind, zero, one);
        store(counts, policy, at);
        tied = tied.add(counts);
        rivals =
            multiplyAdd(counts, splat((float) distinct[at - StochasticPolicy.entry(0)]), rivals);
      }
      level[row] = below(one, rivals);
      if (below(one, tied) != 0) {
        for (int at = first; at < end; at++) {
          store(load(policy, at).div(tied), policy, at);
        }
      }
    }
    store(margin, arrays.gauges.memory(), ResponseArrays.MARGIN);
  }
}
