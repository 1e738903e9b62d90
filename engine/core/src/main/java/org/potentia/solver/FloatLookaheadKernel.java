package org.potentia.solver;

import static org.potentia.lanes.FloatOps.LANES;
import static org.potentia.lanes.FloatOps.below;
import static org.potentia.lanes.FloatOps.ifBelow;
import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.max;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;

final class FloatLookaheadKernel implements LookaheadKernel {
  private final Mdp mdp;
  private final int[] rowOfState;

  FloatLookaheadKernel(Structure structure) {
    this.mdp = structure.mdp();
    this.rowOfState = structure.layout().rowOfState;
  }

  @Override
  public void findBest(LaneArray values, LaneArray best) {
    MemorySegment in = values.memory();
    MemorySegment out = best.memory();
    int parts = values.vectorsPerRow();
    for (int slot = 0; slot < values.slots(); slot++) {
      int state = slot / parts;
      int part = slot - state * parts;
      FloatVector top = splat(-Float.MAX_VALUE);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        FloatVector next = splat(0);
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          FloatVector value = load(in, rowOfState[mdp.target(t)] * parts + part);
          next = multiplyAdd(value, splat((float) mdp.probability(t)), next);
        }
        top = max(top, next);
      }
      store(top, out, rowOfState[state] * parts + part);
    }
  }

  @Override
  public long rank(
      LaneArray values, LaneArray byAction, double doubt, long[] sure, long[] possible) {
    long undecided = 0;
    int parts = values.vectorsPerRow();
    for (int part = 0; part < parts; part++) {
      undecided |= rankPart(values.memory(), parts, part, byAction.memory(), doubt, sure, possible);
    }
    return undecided;
  }

  private long rankPart(
      MemorySegment in,
      int parts,
      int part,
      MemorySegment byAction,
      double doubt,
      long[] sure,
      long[] possible) {
    FloatVector surelyTied = splat((float) (Problem.TIE - doubt));
    FloatVector possiblyTied = splat((float) (Problem.TIE + doubt));
    int shift = part * LANES;
    long earlierParts = (1L << shift) - 1;
    long undecided = 0;
    for (int state = 0; state < mdp.stateCount(); state++) {
      int first = mdp.firstChoice(state);
      int end = mdp.endChoice(state);
      FloatVector top = splat(-1);
      FloatVector second = top;
      for (int choice = first; choice < end; choice++) {
        FloatVector next = splat(0);
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          FloatVector value = load(in, rowOfState[mdp.target(t)] * parts + part);
          next = multiplyAdd(value, splat((float) mdp.probability(t)), next);
        }
        store(next, byAction, choice - first);
        second = ifBelow(top, next, top, max(second, next));
        top = max(top, next);
      }
      for (int choice = first; choice < end; choice++) {
        FloatVector next = load(byAction, choice - first);
        FloatVector behindRival = ifBelow(next, top, top, second).sub(next);
        long proven = below(behindRival, surelyTied) << shift;
        long open = below(behindRival, possiblyTied) << shift;
        sure[choice] = (sure[choice] & earlierParts) | proven;
        possible[choice] = (possible[choice] & earlierParts) | open;
        undecided |= proven ^ open;
      }
    }
    return undecided;
  }
}
