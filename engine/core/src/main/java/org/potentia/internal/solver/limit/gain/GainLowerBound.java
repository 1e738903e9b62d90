package org.potentia.internal.solver.limit.gain;

import java.util.function.IntUnaryOperator;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.limit.SweepOrders;

/**
 * A lower bound on an end component's optimal gain, by Gauss-Seidel value iteration from below on
 * the rewards less a trial gain, the <em>charge</em>. A reference state near the best recurrent
 * class, the <em>seed</em>, starts high and all others far below, so values only rise.
 *
 * <p>A state's <em>drift</em> is its reward plus the best expected change of its value, and the
 * least drift bounds the gain (Odoni, 1969). Once a state has risen, its drift is at least the
 * charge, provided that the charge never grows.
 */
public final class GainLowerBound {
  /** How far below the seed the others start, for each state. */
  private static final double DEPTH = 64;

  public final LaneArray values;
  private final Drifts drifts;
  private final int[] seeds;
  private double floor;
  private int turn;

  public GainLowerBound(Drifts drifts, LaneArray like) {
    this.drifts = drifts;
    values = like.blank();
    seeds = new int[like.width()];
  }

  /** Starts every lane afresh. Charge the gains after this. */
  public void plant(SweepOrders component, IntUnaryOperator seedOfLane) {
    drifts.charge(_ -> -DEPTH * component.rows().length);
    drifts.fillWithCharge(component.rows(), values);
    floor = drifts.charged(0);
    for (int lane = 0; lane < seeds.length; lane++) {
      seeds[lane] = seedOfLane.applyAsInt(lane);
      values.set(seeds[lane], lane, 0);
    }
    turn = 0;
  }

  /** Starts one lane afresh, if this is not its seed already. */
  void replant(SweepOrders component, int lane, int seed) {
    if (seeds[lane] != seed) {
      seeds[lane] = seed;
      for (int row : component.rows()) {
        values.set(row, lane, row == seed ? 0 : floor);
      }
    }
  }

  public void sweep(SweepOrders component) {
    drifts.ascend(component.order(turn++), values);
  }

  /** Just after a sweep, whether every state has risen, which proves the gain that is charged. */
  boolean hasProvenCharge(int lane) {
    return drifts.leastValue(lane) > floor && values.get(seeds[lane], lane) > 0;
  }
}
