package org.potentia.internal.solver.iteration;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Certifier;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.policy.PolicyIteration;

/**
 * The loop and stopping rule of every value iteration. If the Bellman residual TW - W lies in [lo,
 * hi] at every state, the fixed point lies between W + lo/(1-γ) and W + hi/(1-γ) (MacQueen, 1966).
 * So it sweeps until those bounds are close enough, and then moves to their middle. They hold
 * whatever the values were before the last sweep, so a subclass may do as it likes between sweeps.
 * If sweeps take too long, policy iteration takes over.
 */
abstract class ValueIteration extends Batch {
  /** The breadth-first orders, which come before the red-black one. */
  static final int WAVEFRONTS = 4;

  private static final double START = 0.9;

  private static final int SCALE = 0;
  private static final int OFFSET = 1;

  final Residuals residuals;
  private final SweepTables tools;

  /** By order, made on first use: a kernel may need a large table, and most batches need few. */
  private final @Nullable BackupKernel[] kernels;

  private final LaneArray map;
  private final RowKernel rows;
  private @Nullable Certifier fallback;
  private int nextTurn;
  private double tolerance;

  /** What a plan's batches share: some orders of the rows, their kernels, and their rounding. */
  record SweepTables(
      List<int[]> orders, Function<int[], BackupKernel> kernels, double backupError) {}

  ValueIteration(Plan plan, SweepTables tools) {
    super(plan);
    this.tools = tools;
    this.kernels = new BackupKernel[tools.orders.size()];
    this.residuals = new Residuals(plan.type(), plan.width(), problem.gamma(), tools.backupError);
    this.map = new LaneArray(plan.type(), 2, plan.width());
    this.rows = RowKernel.of(plan.type(), plan.width());
  }

  /** A plan that sweeps in the layout's orders. */
  static Plan plan(
      String name,
      Problem problem,
      BellmanOperator operator,
      BiFunction<Plan, SweepTables, Batch> batches) {
    StateOrder layout = problem.structure().layout();
    List<int[]> orders = new ArrayList<>(layout.wavefronts);
    orders.add(problem.structure().once("chequered", int[].class, layout::chequered));
    return plan(name, problem, operator, orders, batches);
  }

  static Plan plan(
      String name,
      Problem problem,
      BellmanOperator operator,
      List<int[]> orders,
      BiFunction<Plan, SweepTables, Batch> batches) {
    double gamma = problem.gamma();
    // Residuals.roundingError at convergence, where its size is 1 + (1-γ), and so at most 2.
    LaneType type =
        problem.fastestType(
            each -> operator.error(each) * (2 - gamma) / (1 - gamma) + 4 * each.roundoff());
    var tools = new SweepTables(orders, operator.kernels(type), operator.error(type));
    int width = operator.vectorsPerRow() * type.lanes();
    return new Plan(name, problem, type, width, plan -> batches.apply(plan, tools));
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
    return iterate(lanes, tolerance);
  }

  @Override
  protected final double refineValues(int lanes, double tolerance) {
    return iterate(lanes, tolerance);
  }

  final void restart() {
    residuals.rows.clear();
    nextTurn = 0;
    start();
  }

  double iterate(int lanes, double tolerance) {
    if (!settles(tolerance, maxSweeps())) {
      return fallBack(lanes, tolerance);
    }
    double bound = residuals.stoppingError() + residuals.roundingError();
    shift();
    return bound;
  }

  /** Sweeps until the tolerance is met, and returns true, or else about so many times. */
  final boolean settles(double tolerance, double mostSweeps) {
    this.tolerance = tolerance;
    for (double end = sweeps + mostSweeps; sweeps < end; ) {
      advance(nextTurn++);
      if (isSettled(residuals.stoppingError(), tolerance)) {
        return true;
      }
    }
    return false;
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
  final boolean isSettled(double stopping, double tolerance) {
    double rounding = residuals.roundingError();
    double goal = stopping <= rounding / 4 ? problem.valueTolerance(plan.type()) : tolerance;
    return stopping + rounding <= goal;
  }

  /**
   * How many sweeps to try: as many as would do without rounding, or as cost about what policy
   * iteration would. So a slowly mixing model takes at most twice the better of the two.
   */
  final int maxSweeps() {
    // The first shrinks any error by e^-80. The second is an estimate, on which no bound rests.
    return (int) Math.min(80 / (1 - problem.gamma()), 4000 + 40.0 * values.rows());
  }

  /** Solves the batch by policy iteration, after sweeps have failed to settle. */
  final double fallBack(int lanes, double tolerance) {
    if (fallback == null) {
      fallback = new Certifier(new PolicyIteration(), this);
    }
    return fallback.findValues(lanes, tolerance);
  }

  /**
   * The Gauss-Seidel sweep of this number. Where chance mixes neighbouring values it is red-black,
   * which damps local errors best, but carries a value just two steps.
   */
  final void sweepInPlace(int number) {
    if (problem.mdp().isDeterministic()) {
      sweepWavefront(number);
    } else {
      sweep(WAVEFRONTS, 0, values.rows(), values);
    }
  }

  /** The layout's directions by turns. */
  final void sweepWavefront(int number) {
    sweep(number % WAVEFRONTS, 0, values.rows(), values);
  }

  /** A sweep into the values, from {@code source}, in the order of memory. */
  final void sweepFrom(LaneArray source) {
    sweep(1, 0, values.rows(), source);
  }

  final void sweep(int order, int from, int to, LaneArray source) {
    sweeps += (double) (to - from) / values.rows();
    BackupKernel kernel = kernels[order];
    if (kernel == null) {
      kernel = tools.kernels.apply(tools.orders.get(order));
      kernels[order] = kernel;
    }
    kernel.sweep(from, to, rewards, source, values, residuals);
  }

  private void shift() {
    boolean moves = false;
    for (int lane = 0; lane < plan.width(); lane++) {
      map.set(SCALE, lane, 1);
      map.set(OFFSET, lane, residuals.shift(lane));
      moves |= residuals.shift(lane) != 0;
    }
    if (moves) {
      rows.transform(values, map);
      residuals.noteShift();
    }
  }
}
