package org.potentia.internal.solver.evaluation;

import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.ifMarked;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** The Vector API's own exponential differs between the interpreter and compiled code. */
final class FloatPolicyKernel implements PolicyKernel {
  /** No exponent counts as lower, so that every action keeps a chance that doubles can hold. */
  private static final double LEAST_EXPONENT = -660;

  /** As a share of the state's value. */
  private static final float HEAD_START = 16 * Math.ulp((float) 1.0);

  @Override
  public void splitTies(
      Mdp mdp, int[] stateOfRow, long[] masks, int firstLane, double epsilon, LaneArray out) {
    MemorySegment policy = out.memory();
    FloatVector zero = splat(0);
    FloatVector one = splat(1);
    int entry = StochasticPolicy.entry(0);
    for (int state : stateOfRow) {
      int first = mdp.firstChoice(state);
      int end = mdp.endChoice(state);
      FloatVector tied = zero;
      for (int choice = first; choice < end; choice++) {
        tied = tied.add(ifMarked(masks[choice] >>> firstLane, one, zero));
      }
      // A lane past the batch's last sample may have no mark.
      FloatVector stray =
          ifBelow(
              zero,
              tied,
              splat((float) (epsilon / (end - first))),
              splat((float) (1.0 / (end - first))));
      FloatVector best = splat((float) (1 - epsilon)).div(maxPositive(tied, one)).add(stray);
      for (int choice = first; choice < end; choice++) {
        store(ifMarked(masks[choice] >>> firstLane, best, stray), policy, entry++);
      }
    }
  }

  @Override
  public void softmax(
      Structure structure, LaneArray values, int part, double scale, LaneArray out) {
    Mdp mdp = structure.mdp();
    MemorySegment policy = out.memory();
    MemorySegment x = values.memory();
    int parts = values.vectorsPerRow();
    int[] rowOfState = structure.layout().rowOfState;
    int entry = StochasticPolicy.entry(0);
    for (int state : structure.stateOfRow()) {
      int first = entry;
      FloatVector best = splat(0);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        FloatVector next = expect(mdp, choice, rowOfState, x, parts, part);
        best = maxPositive(best, next);
        store(next, policy, entry++);
      }
      for (int at = first; at < entry; at++) {
        store(load(policy, at).sub(best), policy, at);
      }
    }
    exponentiate(policy, entry, scale);
    normalise(mdp, structure.stateOfRow(), policy);
  }

  @Override
  public void improve(Structure structure, LaneArray values, LaneArray chosen, LaneArray next) {
    Mdp mdp = structure.mdp();
    MemorySegment policy = chosen.memory();
    MemorySegment x = values.memory();
    int[] rowOfState = structure.layout().rowOfState;
    int entry = StochasticPolicy.entry(0);
    for (int state : structure.stateOfRow()) {
      int first = entry;
      FloatVector headStart = load(x, rowOfState[state]).abs().mul(splat(HEAD_START));
      FloatVector best = splat(-Float.MAX_VALUE);
      FloatVector lead = best;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        FloatVector expected = expect(mdp, choice, rowOfState, x, 1, 0);
        FloatVector score = multiplyAdd(load(policy, entry), headStart, expected);
        best = max(best, expected);
        lead = max(lead, score);
        store(score, policy, entry++);
      }
      store(best, next.memory(), rowOfState[state]);
      FloatVector left = splat(1);
      for (int at = first; at < entry; at++) {
        FloatVector taken = ifBelow(load(policy, at), lead, splat(0), left);
        store(taken, policy, at);
        left = left.sub(taken);
      }
    }
  }

  private static FloatVector expect(
      Mdp mdp, int choice, int[] rowOfState, MemorySegment x, int parts, int part) {
    FloatVector sum = splat(0);
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      FloatVector value = load(x, rowOfState[mdp.target(t)] * parts + part);
      sum = multiplyAdd(value, splat((float) mdp.probability(t)), sum);
    }
    return sum;
  }

  /** Taylor's series at x / 1024, squared ten times. In a flat loop the long chains overlap. */
  private void exponentiate(MemorySegment policy, int end, double scale) {
    FloatVector factor = splat((float) (scale / 1024));
    FloatVector least = splat((float) (LEAST_EXPONENT / 1024));
    for (int at = StochasticPolicy.entry(0); at < end; at++) {
      FloatVector y = max(load(policy, at).mul(factor), least);
      FloatVector sum = splat((float) (1 / 87178291200.0));
      sum = threeTerms(sum, y, 1 / 6227020800.0, 1 / 479001600.0, 1 / 39916800.0);
      sum = threeTerms(sum, y, 1 / 3628800.0, 1 / 362880.0, 1 / 40320.0);
      sum = threeTerms(sum, y, 1 / 5040.0, 1 / 720.0, 1 / 120.0);
      sum = threeTerms(sum, y, 1 / 24.0, 1 / 6.0, 1 / 2.0);
      sum = multiplyAdd(multiplyAdd(sum, y, splat(1)), y, splat(1));
      store(toThe32nd(toThe32nd(sum)), policy, at);
    }
  }

  private static FloatVector threeTerms(
      FloatVector sum, FloatVector y, double a, double b, double c) {
    FloatVector first = multiplyAdd(sum, y, splat((float) a));
    return multiplyAdd(multiplyAdd(first, y, splat((float) b)), y, splat((float) c));
  }

  private static FloatVector toThe32nd(FloatVector x) {
    FloatVector second = x.mul(x);
    FloatVector fourth = second.mul(second);
    FloatVector eighth = fourth.mul(fourth);
    FloatVector sixteenth = eighth.mul(eighth);
    return sixteenth.mul(sixteenth);
  }

  private void normalise(Mdp mdp, int[] stateOfRow, MemorySegment policy) {
    int entry = StochasticPolicy.entry(0);
    for (int state : stateOfRow) {
      int end = entry + mdp.endChoice(state) - mdp.firstChoice(state);
      FloatVector sum = splat(0);
      for (int at = entry; at < end; at++) {
        sum = sum.add(load(policy, at));
      }
      FloatVector share = splat(1).div(sum);
      for (; entry < end; entry++) {
        store(load(policy, entry).mul(share), policy, entry);
      }
    }
  }
}
