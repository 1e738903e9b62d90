package org.potentia.solver;

import java.util.function.BiFunction;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.lanes.RowKernel;

/**
 * What all kinds of value iteration share: sweep until MacQueen's bounds are close enough, then
 * move to their middle. The bounds hold whatever the values were before the last sweep, so a
 * subclass may do as it likes between sweeps.
 */
abstract class Sweeping extends Batch {
  final Trace trace;
  private final BackupKernel kernel;
  private final int[] lengthwise;
  private final int[] crosswise;
  private final LaneArray shifts;
  private final RowKernel rows;

  /** What a plan's batches share. */
  record Tools(BackupKernel kernel, int roundings) {}

  Sweeping(Plan plan, Tools tools) {
    super(plan);
    this.kernel = tools.kernel;
    this.trace = new Trace(plan.type(), problem.gamma(), tools.roundings);
    this.lengthwise = problem.structure().layout().lengthwise;
    this.crosswise = problem.structure().layout().crosswise;
    this.shifts = new LaneArray(plan.type(), 2, plan.width());
    this.rows = RowKernel.of(plan.type(), plan.width());
  }

  static Plan plan(
      String name, Problem problem, Backups backups, BiFunction<Plan, Tools, Batch> batches) {
    double gamma = problem.gamma();
    LaneType type = problem.fastestType(backups.roundings() * (2 - gamma) / (1 - gamma) + 4);

    var tools = new Tools(backups.kernel(type), backups.roundings());
    return new Plan(name, problem, type, type.lanes(), plan -> batches.apply(plan, tools));
  }

  /** Makes the sweep of this number, counted from 0, and whatever comes before it. */
  abstract void advance(int turn);

  /** Sets the values from which to start. */
  void start() {
    values.copyFrom(rewards);
  }

  @Override
  final double findValues(int lanes, double tolerance) {
    trace.rows.clear();
    start();
    return iterate(lanes, tolerance);
  }

  @Override
  final double refineValues(int lanes, double tolerance) {
    trace.rows.clear();
    return iterate(lanes, tolerance);
  }

  double iterate(int lanes, double tolerance) {
    for (int turn = 0; turn < patience(); turn++) {
      advance(turn);
      double stopping = trace.stoppingError();
      if (isSettled(stopping, tolerance)) {
        shift();
        return stopping + trace.roundingError();
      }
    }
    return rescue(lanes, tolerance);
  }

  /** Whether the last sweep met the tolerance, or the plan's where rounding bars a finer one. */
  final boolean isSettled(double stopping, double tolerance) {
    double rounding = trace.roundingError();
    double goal = stopping <= rounding / 4 ? problem.valueTolerance(plan.type()) : tolerance;
    return stopping + rounding <= goal;
  }

  /** After this many sweeps plain value iteration would have settled in exact arithmetic. */
  final int patience() {
    return (int) Math.min(Integer.MAX_VALUE, 80 / (1 - problem.gamma()));
  }

  final double rescue(int lanes, double tolerance) {
    return Double.POSITIVE_INFINITY;
  }

  /** A Gauss-Seidel sweep. Four turns in a row take the four directions of the layout. */
  final void sweepInPlace(int turn) {
    int[] order = (turn & 2) == 0 ? lengthwise : crosswise;
    sweep(order, 0, order.length, (turn & 1) == 0, values);
  }

  /** A sweep into the values, from {@code source}, in the order of memory. */
  final void sweepFrom(LaneArray source) {
    sweep(lengthwise, 0, lengthwise.length, false, source);
  }

  final void sweep(int[] order, int from, int to, boolean backward, LaneArray source) {
    sweeps += (double) (to - from) / order.length;
    kernel.sweep(order, from, to, backward, rewards, source, values, trace);
  }

  private void shift() {
    boolean moves = false;
    for (int lane = 0; lane < plan.width(); lane++) {
      shifts.set(0, lane, 1);
      shifts.set(1, lane, trace.shift(lane));
      moves |= trace.shift(lane) != 0;
    }
    if (moves) {
      rows.transform(values, shifts);
    }
  }
}
