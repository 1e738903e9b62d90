package org.potentia.internal.belief.bounds;

import static org.potentia.internal.belief.bounds.ControllerTable.ENDS_ALL;
import static org.potentia.internal.belief.bounds.ControllerTable.ENDS_GROUP;
import static org.potentia.internal.belief.bounds.ControllerTable.ENDS_SUM;
import static org.potentia.internal.belief.bounds.ControllerTable.MARK;
import static org.potentia.internal.belief.bounds.ControllerTable.MARK_BITS;
import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.ifBelow;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.max;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

/** Lanes differ in their actions, so every action is worked out, and each lane keeps its own. */
final class FloatControllerKernel implements ControllerKernel {
  private static final int VECTOR_BYTES = LANES * Float.BYTES;
  private static final int PAIR_BYTES = VECTORS * VECTOR_BYTES;

  private final Controller controller;
  private final int[] linkCodes;
  private final float[] linkWeights;
  private final float[] chances;
  private final int[] moveCodes;
  private final float[] moveWeights;
  private final double gamma;

  // The vectors in a row of the batch's arrays, and the two that are this kernel's.
  private final int parts;
  private final int left;
  private final int right;

  /** By node, the place of its action among its region's. */
  private final LaneArray actions;

  /** For the node at hand, each arrival's expected value. */
  private final LaneArray arrivals;

  FloatControllerKernel(Controller controller, double gamma, LaneArray values, int firstPart) {
    this.controller = controller;
    this.gamma = gamma;
    linkCodes = controller.links.codes.elements();
    linkWeights = narrow(controller.links.weights.elements());
    chances = narrow(controller.chances.elements());
    moveCodes = controller.regions.moves.codes.elements();
    moveWeights = narrow(controller.regions.moves.weights.elements());
    parts = values.vectorsPerRow();
    left = firstPart;
    right = Math.min(firstPart + 1, parts - 1);
    actions = new LaneArray(values.type(), controller.nodeCount(), VECTORS * LANES);
    arrivals = new LaneArray(values.type(), controller.regions.mostArrivals(), VECTORS * LANES);
  }

  @Override
  public void sweep(boolean choosing, LaneArray rewards, LaneArray values, LaneArray next) {
    for (int node = 0; node < controller.nodeCount(); node++) {
      arrive(node, choosing, values);
      move(node, rewards, next);
    }
  }

  private void arrive(int node, boolean choosing, LaneArray values) {
    MemorySegment in = values.memory();
    MemorySegment out = arrivals.memory();
    int[] codes = linkCodes;
    float[] weights = linkWeights;
    int rowBytes = parts * VECTOR_BYTES;
    int offset0 = left * VECTOR_BYTES;
    int offset1 = right * VECTOR_BYTES;
    int at = controller.firstLink.getInt(node);
    int chance = controller.firstChance.getInt(node);
    int arrival = 0;
    FloatVector action = splat(0);
    FloatVector action0 = action;
    FloatVector action1 = action;
    FloatVector best0 = splat(-1);
    FloatVector best1 = best0;
    int code;
    do {
      FloatVector score0 = splat(0);
      FloatVector score1 = score0;
      do {
        FloatVector sum0 = splat(0);
        FloatVector sum1 = sum0;
        do {
          code = codes[at];
          int row = (code >> MARK_BITS) * rowBytes;
          FloatVector weight = splat(weights[at++]);
          sum0 = multiplyAdd(loadAt(in, row + offset0), weight, sum0);
          sum1 = multiplyAdd(loadAt(in, row + offset1), weight, sum1);
        } while ((code & MARK) < ENDS_SUM);
        storeAt(sum0, out, arrival);
        storeAt(sum1, out, arrival + VECTOR_BYTES);
        arrival += PAIR_BYTES;
        FloatVector share = splat(chances[chance++]);
        score0 = multiplyAdd(sum0, share, score0);
        score1 = multiplyAdd(sum1, share, score1);
      } while ((code & MARK) < ENDS_GROUP);
      action0 = ifBelow(best0, score0, action, action0);
      action1 = ifBelow(best1, score1, action, action1);
      best0 = maxPositive(best0, score0);
      best1 = maxPositive(best1, score1);
      action = action.add(splat(1));
    } while ((code & MARK) < ENDS_ALL);
    if (choosing) {
      store(action0, actions.memory(), VECTORS * node);
      store(action1, actions.memory(), VECTORS * node + 1);
    }
  }

  private void move(int node, LaneArray rewards, LaneArray next) {
    MemorySegment in = arrivals.memory();
    MemorySegment r = rewards.memory();
    MemorySegment out = next.memory();
    int[] codes = moveCodes;
    float[] weights = moveWeights;
    int region = controller.regionOf.getInt(node);
    int[] states = controller.regions.members[region];
    int at = controller.regions.firstMove.getInt(region);
    int slot = controller.firstRow.getInt(node) * parts;
    FloatVector later = splat((float) gamma);
    FloatVector now = splat((float) (1 - gamma));
    FloatVector action0 = load(actions.memory(), VECTORS * node);
    FloatVector action1 = load(actions.memory(), VECTORS * node + 1);
    int place = 0;
    int code;
    do {
      FloatVector action = splat(0);
      FloatVector value0 = action;
      FloatVector value1 = action;
      do {
        FloatVector sum0 = splat(0);
        FloatVector sum1 = sum0;
        do {
          code = codes[at];
          int row = (code >> MARK_BITS) * PAIR_BYTES;
          FloatVector weight = splat(weights[at++]);
          sum0 = multiplyAdd(loadAt(in, row, 0), weight, sum0);
          sum1 = multiplyAdd(loadAt(in, row, 1), weight, sum1);
        } while ((code & MARK) < ENDS_SUM);
        value0 = ifBelow(action0, action, value0, sum0);
        value1 = ifBelow(action1, action, value1, sum1);
        action = action.add(splat(1));
      } while ((code & MARK) < ENDS_GROUP);
      int own = states[place++] * parts;
      store(multiplyAdd(value0, later, load(r, own + left).mul(now)), out, slot + left);
      store(multiplyAdd(value1, later, load(r, own + right).mul(now)), out, slot + right);
      slot += parts;
    } while ((code & MARK) < ENDS_ALL);
  }

  @Override
  public boolean changeAlike(LaneArray before, LaneArray after, double span, LaneArray least) {
    MemorySegment then = before.memory();
    MemorySegment now = after.memory();
    long apart = 0;
    for (int part = left; part <= right; part++) {
      FloatVector low = splat(1);
      FloatVector high = splat(-1);
      for (int slot = part, end = after.slots(); slot < end; slot += parts) {
        FloatVector change = load(now, slot).sub(load(then, slot));
        low = ifBelow(change, low, change, low);
        high = max(high, change);
      }
      store(low, least.memory(), part);
      apart |= below(splat((float) span), high.sub(low));
    }
    return apart == 0;
  }

  @Override
  public void extrapolate(LaneArray values, LaneArray earlier, double factor) {
    MemorySegment now = values.memory();
    MemorySegment then = earlier.memory();
    FloatVector stride = splat((float) factor);
    FloatVector one = splat(1);
    for (int part = left; part <= right; part++) {
      for (int slot = part; slot < values.slots(); slot += parts) {
        FloatVector value = load(now, slot);
        value = maxPositive(splat(0), multiplyAdd(value.sub(load(then, slot)), stride, value));
        store(ifBelow(value, one, value, one), now, slot);
      }
    }
  }
}
