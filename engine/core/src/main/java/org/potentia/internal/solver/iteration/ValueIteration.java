package org.potentia.internal.solver.iteration;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.lanes.WarmUp;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Certifier;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.policy.PolicyIteration;

/**
 * The loop and stopping rule of every value iteration. If the Bellman residual TW - W lies in [lo,
 * hi] at every state, the fixed point lies between W + lo/(1-γ) and W + hi/(1-γ) (MacQueen, 1966).
 * So it sweeps until those bounds are close enough, and then moves to their middle. They hold
 * whatever the values were before the last sweep, so a subclass may do as it likes between sweeps.
 * If sweeps take too long, policy iteration takes over.
 */
abstract class ValueIteration extends Batch {
  private static final double START = 0.9;

  private static final int SCALE = 0;
  private static final int OFFSET = 1;

  final Residuals residuals;

  /** The rows in hand. */
  Stage stage;

  BellmanOperator operator;

  /** Stands in for the residuals in a sweep that is not measured. */
  private final LaneArray spoilt;

  private final LaneArray map;
  private final RowKernel rows;
  private @Nullable Certifier fallback;
  private int nextTurn;
  private boolean shifted;
  private double tolerance;

  ValueIteration(Plan plan, BellmanOperator operator) {
    super(plan);
    this.operator = operator;
    this.stage = Stage.whole(problem.structure(), plan.type());
    this.residuals = new Residuals(plan.type(), plan.width());
    this.spoilt = residuals.rows.blank();
    this.map = new LaneArray(plan.type(), 2, plan.width());
    this.rows = RowKernel.of(plan.type(), plan.width());
    warmUp();
  }

  /** Calls the kernels on single rows, whose values stay 0. */
  private void warmUp() {
    WarmUp.once(
        operator.kernel.getClass(),
        stage.rows.length,
        call -> {
          // A prime spreads the first calls over all kinds of rows.
          int row = call * 7919 % stage.rows.length;
          operator.kernel.sweep(stage.rows, row, row + 1, rewards, values, values, spoilt);
          rows.transform(map, map);
        });
  }

  static Plan plan(
      String name, Problem problem, BiFunction<Plan, BellmanOperator, ValueIteration> batches) {
    var operator = new BellmanOperator(problem);
    return new Plan(
        name, problem, operator.type, operator.width, plan -> batches.apply(plan, operator));
  }

  /** Makes one or more sweeps, and leaves the residuals of the last. Turns count from 0. */
  abstract void advance(int turn);

  /**
   * Sets the values from which to start: a little low, since too high a peak sinks only slowly.
   * Without chance they start at 0 and so only rise, or rounding errors could circle for ever.
   */
  void start() {
    startAt(problem.mdp().isDeterministic() ? 0 : START, 0);
  }

  /** Sets each value to {@code scale * reward + offset}. */
  final void startAt(double scale, double offset) {
    values.copyFrom(rewards);
    for (int lane = 0; lane < plan.width(); lane++) {
      map.set(SCALE, lane, scale);
      map.set(OFFSET, lane, offset);
    }
    rows.transform(values, map);
  }

  @Override
  public final double findValues(int lanes, double tolerance) {
    restart();
    return solveOrFallBack(lanes, tolerance);
  }

  @Override
  protected final double refineValues(int lanes, double tolerance) {
    resume();
    return solveOrFallBack(lanes, tolerance);
  }

  /** Readies values that were shifted, or that policy iteration found, for more sweeps. */
  void resume() {}

  /** Takes the last shift back. Sweeps without drift would have to undo it, at the slowest rate. */
  final void unshift() {
    if (shifted) {
      for (int lane = 0; lane < plan.width(); lane++) {
        map.set(OFFSET, lane, -map.get(OFFSET, lane));
      }
      rows.transform(values, map);
    }
  }

  private double solveOrFallBack(int lanes, double tolerance) {
    shifted = false;
    return settles(tolerance, maxSweeps()) ? finish() : fallBack(lanes, tolerance);
  }

  void restart() {
    residuals.rows.clear();
    nextTurn = 0;
    start();
  }

  /** Goes on to other rows, from their first turn. */
  final void turnTo(Stage next) {
    stage = next;
    nextTurn = 0;
  }

  /** Ends a batch that has settled, and returns its bound. */
  double finish() {
    double bound = residuals.stoppingError() + residuals.roundingError();
    shift();
    return bound;
  }

  /** Sweeps until the tolerance is met, and returns true, or else about so many times. */
  boolean settles(double tolerance, double mostSweeps) {
    this.tolerance = tolerance;
    for (double end = sweeps + mostSweeps; sweeps < end; ) {
      advance(nextTurn++);
      residuals.assess(operator);
      if (isSettled(residuals.stoppingError(), tolerance)) {
        return true;
      }
    }
    return false;
  }

  /** About the nanoseconds that all sweeps so far have taken for each sample. */
  double cost() {
    return sweeps * operator.sweepCost();
  }

  /** About the stopping error at which the batch settles. */
  final double stoppingGoal() {
    double rounding = residuals.roundingError();
    return Math.max(tolerance - rounding, rounding / 4);
  }

  /**
   * Whether the last sweep met the tolerance, or the plan's where rounding bars a finer one. That
   * is taken to be so once more sweeps could remove only a quarter as much error as rounding adds.
   */
  private boolean isSettled(double stopping, double tolerance) {
    double rounding = residuals.roundingError();
    double goal = stopping <= rounding / 4 ? problem.valueTolerance(plan.type()) : tolerance;
    return stopping + rounding <= goal;
  }

  /**
   * How many sweeps to try: as many as would do without rounding, or as cost about what policy
   * iteration would. So a slowly mixing model takes at most twice the better of the two.
   */
  final double maxSweeps() {
    // The first shrinks any error by e^-80. The second is an estimate, on which no bound rests.
    return Math.min(80 / (1 - problem.gamma()), 4000 + 40.0 * values.rows());
  }

  /** Solves the batch by policy iteration, after sweeps have failed to settle. */
  private double fallBack(int lanes, double tolerance) {
    if (fallback == null) {
      fallback = new Certifier(new PolicyIteration(), this);
    }
    return fallback.findValues(lanes, tolerance);
  }

  /** A Gauss-Seidel sweep, in the stage's directions by turns. */
  final void sweepWavefront(int number, Measure measure) {
    residuals.clearChanges();
    sweep(stage.wavefront(number), measure, values);
  }

  /** A red-black sweep into the values, from {@code source}. */
  final void sweepFrom(LaneArray source) {
    residuals.clearChanges();
    RedBlack redBlack = stage.redBlack();
    for (int tile = 0; tile < redBlack.tiles.length; tile++) {
      sweep(redBlack.halves[0][tile], Measure.EVERYTHING, source);
      sweep(redBlack.halves[1][tile], Measure.EVERYTHING, source);
    }
  }

  final void sweep(Schedule schedule, Measure measure, LaneArray source) {
    sweeps += (double) schedule.rows.length / values.rows();
    LaneArray changes = measure == Measure.NOTHING ? spoilt : residuals.rows;
    schedule.sweep(operator.kernel, measure, rewards, source, values, changes);
  }

  private void shift() {
    for (int lane = 0; lane < plan.width(); lane++) {
      map.set(SCALE, lane, 1);
      map.set(OFFSET, lane, residuals.shift(lane));
      shifted |= residuals.shift(lane) != 0;
    }
    if (shifted) {
      rows.transform(values, map);
      residuals.noteShift();
    }
  }
}
