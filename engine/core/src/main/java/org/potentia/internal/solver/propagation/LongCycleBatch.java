package org.potentia.internal.solver.propagation;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Certifier;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.policy.CycleValue;
import org.potentia.internal.solver.policy.PolicyIteration;

/**
 * Propagation where optimal cycles may be long. Backups only approach such a cycle's value, lap by
 * lap, so {@link GreedyWalks} between the sweeps supply it. The last bits then depend on the order
 * of the work, so nothing is carried from one batch to the next.
 */
final class LongCycleBatch extends PropagationBatch {
  /** Sweeps alone settle many models in this many turns, and cost less than a walk. */
  private static final int TURNS_BEFORE_WALKS = 5;

  private final GreedyWalks walks;
  private final int[][] loneCycles;

  private final int mostTurns;
  private @Nullable Certifier fallback;
  private boolean fellBack;

  /** After {@code mostTurns}, policy iteration takes over. */
  LongCycleBatch(
      Plan plan,
      MoveTables tables,
      MoveKernel kernel,
      GreedyWalks.Successors successors,
      int mostTurns) {
    super(plan, tables, kernel);
    this.mostTurns = mostTurns;
    loneCycles = Cycles.lone(problem.structure());
    walks = new GreedyWalks(successors, kernel, values, this::raisePath);
  }

  /**
   * What sweeps multiply the next value by: a roundoff less than γ, so that they round down. If
   * they rounded to nearest, a cycle's exact values could go on rising by an ulp on every lap.
   */
  static double lowered(double gamma, LaneType type) {
    return held(gamma, type) * (1 - type.roundoff());
  }

  /**
   * The values' error from rounding. Lowering γ adds a roundoff to each backup. A cycle's value is
   * a ratio of two sums in doubles, in each of which term t is rounded 2t + 1 times.
   */
  static double rounding(double gamma, LaneType type) {
    return PropagationBatch.rounding(gamma, type)
        + (type.roundoff() + 4.01 * 0x1p-53) / (1 - gamma);
  }

  private static double held(double gamma, LaneType type) {
    return type == LaneType.FLOAT ? (float) gamma : gamma;
  }

  @Override
  public double findValues(int lanes, double tolerance) {
    startFromCycles(values);
    for (int[] cycle : loneCycles) {
      for (int lane = 0; lane < plan.width(); lane++) {
        raisePath(lane, cycle, 0, cycle.length);
      }
    }
    walks.restart();
    fellBack = false;
    for (int turn = 0, nextWalks = TURNS_BEFORE_WALKS - 1; turn < mostTurns; turn++) {
      if (turn == nextWalks) {
        walks.watch();
      }
      if (settlesOnCycles(turn)) {
        return rounding(problem.gamma(), plan.type());
      }
      if (turn == nextWalks) {
        nextWalks += walks.round();
      }
    }
    fellBack = true;
    if (fallback == null) {
      fallback = new Certifier(new PolicyIteration(), this);
    }
    return fallback.findValues(lanes, tolerance);
  }

  @Override
  public double relativeBound() {
    return fellBack ? Double.POSITIVE_INFINITY : super.relativeBound();
  }

  /** Gives a walk its exact values, if its cycle is better than the values say. */
  private boolean raisePath(int lane, int[] path, int entry, int end) {
    double gamma = held(problem.gamma(), plan.type());
    double value = CycleValue.of(rewards, lane, gamma, path, entry, end);
    // A cycle that was valued before can seem better by rounding, and every sweep would pass it on.
    double rounding = (1 + Math.min(end - entry, 1 / (1 - gamma)) / 2) * plan.type().roundoff();
    if (value <= values.get(path[entry], lane) * (1 + rounding)) {
      return false;
    }
    values.set(path[entry], lane, value);
    for (int step = end - 1; step >= 0; step--) {
      double offer = (1 - gamma) * rewards.get(path[step], lane) + gamma * value;
      value = Math.max(offer, values.get(path[step], lane));
      values.set(path[step], lane, value);
    }
    return true;
  }
}
