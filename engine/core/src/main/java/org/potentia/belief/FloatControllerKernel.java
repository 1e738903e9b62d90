package org.potentia.belief;

import static org.potentia.lanes.FloatOps.LANES;
import static org.potentia.lanes.FloatOps.ifBelow;
import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.max;
import static org.potentia.lanes.FloatOps.maxPositive;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.narrow;
import static org.potentia.lanes.FloatOps.splat;
import static org.potentia.lanes.FloatOps.store;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;

final class FloatControllerKernel implements ControllerKernel {
  private final Controller controller;
  private final Regions regions;
  private final Mdp mdp;
  private final int parts;
  private final int part;
  private final int[] firstArrival;
  private final int[] firstEmission;
  private final float[] emissionProbability;
  private final int[] emissionArrival;
  private final float[] closingStep;
  private final float[] chances;
  private final int[] nextRows;

  /** By transition of the MDP, its probability times γ. */
  private final float[] discounted;

  private final float rewardWeight;

  /** By node, the place of its action among its region's steps. */
  private final MemorySegment actions;

  /** For the node at hand, each arrival's expected value; 0 in lanes that take another action. */
  private final MemorySegment arrivals;

  FloatControllerKernel(Controller controller, double gamma, LaneArray values, int part) {
    this.controller = controller;
    this.regions = controller.regions;
    this.mdp = regions.pomdp.mdp();
    this.parts = values.vectorsPerRow();
    this.part = part;
    firstArrival = regions.firstArrival.elements();
    firstEmission = regions.firstEmission.elements();
    emissionProbability = narrow(regions.emissionProbability.elements());
    emissionArrival = regions.emissionArrival.elements();
    closingStep = narrow(regions.closingStep.elements());
    chances = narrow(controller.chances.elements());
    nextRows = controller.nextRows.elements();
    discounted = new float[mdp.transitionCount()];
    for (int t = 0; t < discounted.length; t++) {
      discounted[t] = (float) (gamma * mdp.probability(t));
    }
    rewardWeight = (float) (1 - gamma);
    actions = new LaneArray(values.type(), controller.nodeCount(), LANES).memory();
    arrivals = new LaneArray(values.type(), regions.firstArrival.topInt(), LANES).memory();
  }

  @Override
  public void choose(LaneArray values) {
    for (int node = 0; node < controller.nodeCount(); node++) {
      chooseAt(node, values.memory());
    }
  }

  private void chooseAt(int node, MemorySegment values) {
    int region = controller.regionOf.getInt(node);
    int offset = controller.emissionOffset.getInt(node);
    int firstStep = regions.firstStep.getInt(region);
    int endStep = regions.firstStep.getInt(region + 1);
    FloatVector best = splat(-1);
    FloatVector action = splat(0);
    for (int step = firstStep; step < endStep; step++) {
      FloatVector sum = splat(0);
      int end = offset + firstEmission[firstArrival[step + 1]];
      for (int at = offset + firstEmission[firstArrival[step]]; at < end; at++) {
        sum = multiplyAdd(load(values, nextRows[at] * parts + part), splat(chances[at]), sum);
      }
      action = ifBelow(best, sum, splat((float) (step - firstStep)), action);
      best = max(best, sum);
    }
    store(action, actions, node);
  }

  @Override
  public void sweep(LaneArray rewards, LaneArray values, LaneArray next, LaneArray changes) {
    store(splat(1), changes.memory(), part);
    store(splat(-1), changes.memory(), parts + part);
    for (int node = 0; node < controller.nodeCount(); node++) {
      valueArrivals(node, values.memory());
      backUp(node, rewards.memory(), values.memory(), next.memory(), changes.memory());
    }
  }

  private void valueArrivals(int node, MemorySegment values) {
    MemorySegment sums = arrivals;
    int region = controller.regionOf.getInt(node);
    int offset = controller.emissionOffset.getInt(node);
    FloatVector action = load(actions, node);
    FloatVector zero = splat(0);
    FloatVector sum = zero;
    // One flat loop, because most arrivals have too few emissions to pay for a loop's set-up.
    int end = regions.firstEmissionOf(region + 1);
    for (int e = regions.firstEmissionOf(region); e < end; e++) {
      FloatVector value = load(values, nextRows[offset + e] * parts + part);
      sum = multiplyAdd(value, splat(emissionProbability[e]), sum);
      if (closingStep[e] >= 0) {
        FloatVector miss = action.sub(splat(closingStep[e])).abs();
        store(ifBelow(zero, miss, zero, sum), sums, emissionArrival[e]);
        sum = zero;
      }
    }
  }

  /** Sums over all of a state's actions, since in each lane only one has arrivals above zero. */
  private void backUp(
      int node, MemorySegment rewards, MemorySegment in, MemorySegment out, MemorySegment changes) {
    MemorySegment sums = arrivals;
    int[] arrival = regions.transitionArrival;
    FloatVector least = load(changes, part);
    FloatVector greatest = load(changes, parts + part);
    int slot = controller.firstRow.getInt(node) * parts + part;
    for (int state : regions.members[controller.regionOf.getInt(node)]) {
      FloatVector value = load(rewards, state * parts + part).mul(splat(rewardWeight));
      int end = mdp.firstTransition(mdp.endChoice(state));
      for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
        value = multiplyAdd(load(sums, arrival[t]), splat(discounted[t]), value);
      }
      FloatVector change = value.sub(load(in, slot));
      least = ifBelow(change, least, change, least);
      greatest = max(greatest, change);
      store(value, out, slot);
      slot += parts;
    }
    store(least, changes, part);
    store(greatest, changes, parts + part);
  }

  @Override
  public void extrapolate(LaneArray values, LaneArray earlier, double factor) {
    MemorySegment now = values.memory();
    MemorySegment then = earlier.memory();
    FloatVector stride = splat((float) factor);
    FloatVector one = splat(1);
    for (int slot = part; slot < values.slots(); slot += parts) {
      FloatVector value = load(now, slot);
      value = maxPositive(splat(0), multiplyAdd(value.sub(load(then, slot)), stride, value));
      store(ifBelow(value, one, value, one), now, slot);
    }
  }
}
