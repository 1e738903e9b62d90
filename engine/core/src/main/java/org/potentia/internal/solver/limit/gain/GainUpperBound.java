package org.potentia.internal.solver.limit.gain;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.SweepOrders;

/**
 * An upper bound on an end component's optimal gain: the greatest one-step difference, or drift, of
 * undiscounted value iteration (Odoni, 1969). It converges as soon as the values near the best
 * recurrent class have. The least drift is a lower bound too, but converges only when that class
 * has overtaken all others, which takes the longer the closer their gains are.
 */
final class GainUpperBound {
  /** The steps of a round. The bound has settled once a round barely moves it. */
  private static final int STEPS = 6;

  private final ReferenceStates referenceStates;
  private final Drifts drifts;
  private final int[] highest;
  private final double[] falls;
  private LaneArray values;
  private LaneArray spare;

  GainUpperBound(Structure structure, Drifts drifts, LaneArray like) {
    this.referenceStates = new ReferenceStates(structure);
    this.drifts = drifts;
    values = like.blank();
    spare = like.blank();
    highest = new int[like.width()];
    falls = new double[like.width()];
  }

  void start(SweepOrders component) {
    drifts.charge(_ -> 0);
    drifts.fillWithCharge(component.rows(), values);
  }

  /** Takes some steps, of which the last narrows the bounds. Returns their number. */
  int round(SweepOrders component, GainBounds brackets, double slack) {
    drifts.charge(brackets::high);
    for (int step = 1; step < STEPS; step++) {
      drifts.advance(component.rows(), values, spare);
      swap();
    }
    drifts.step(component.rows(), values, spare, slack);
    swap();
    for (int lane = 0; lane < highest.length; lane++) {
      double before = brackets.high(lane);
      brackets.narrow(lane, drifts.leastDrift(lane), drifts.greatestDrift(lane));
      falls[lane] = before - brackets.high(lane);
      highest[lane] = drifts.highest(component.rows(), lane);
    }
    return STEPS;
  }

  /** The lanes whose bound fell by more than this in the last round. */
  long fellMoreThan(double fall) {
    return GainBounds.lanesWhere(falls.length, lane -> falls[lane] > fall);
  }

  int seed(int lane) {
    return referenceStates.near(highest[lane], values, lane);
  }

  LaneArray values() {
    return values;
  }

  private void swap() {
    LaneArray newest = spare;
    spare = values;
    values = newest;
  }
}
