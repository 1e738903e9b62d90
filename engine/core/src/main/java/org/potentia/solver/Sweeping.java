package org.potentia.solver;

import java.util.ArrayList;
import java.util.List;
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
  private final List<BackupKernel> kernels;
  private final LaneArray shifts;
  private final RowKernel rows;

  /** What a plan's batches share: a kernel for each order of the rows, and its rounding. */
  record Tools(List<BackupKernel> kernels, int roundings) {}

  Sweeping(Plan plan, Tools tools) {
    super(plan);
    this.kernels = tools.kernels;
    this.trace = new Trace(plan.type(), plan.width(), problem.gamma(), tools.roundings);
    this.shifts = new LaneArray(plan.type(), 2, plan.width());
    this.rows = RowKernel.of(plan.type(), plan.width());
  }

  /** A plan that sweeps in the layout's orders. */
  static Plan plan(
      String name, Problem problem, Backups backups, BiFunction<Plan, Tools, Batch> batches) {
    Layout layout = problem.structure().layout();
    List<int[]> orders = new ArrayList<>(layout.wavefronts);
    orders.add(layout.chequered);
    return plan(name, problem, backups, orders, batches);
  }

  static Plan plan(
      String name,
      Problem problem,
      Backups backups,
      List<int[]> orders,
      BiFunction<Plan, Tools, Batch> batches) {
    double gamma = problem.gamma();
    LaneType type = problem.fastestType(backups.roundings() * (2 - gamma) / (1 - gamma) + 4);
    var tools = new Tools(backups.kernels(type, orders), backups.roundings());
    int width = backups.vectorsPerRow() * type.lanes();
    return new Plan(name, problem, type, width, plan -> batches.apply(plan, tools));
  }

  /** Makes the sweep of this number, counted from 0, and whatever comes before it. */
  abstract void advance(int turn);

  /** Sets the values from which to start. */
  void start() {
    values.copyFrom(rewards);
    for (int lane = 0; lane < plan.width(); lane++) {
      shifts.set(0, lane, START);
      shifts.set(1, lane, 0);
    }
    rows.transform(values, shifts);
  }

  static final double START = Double.parseDouble(System.getProperty("start", "0.85"));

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

  /**
   * A Gauss-Seidel sweep. Each round starts with the four wavefronts, which carry values far. Where
   * chance mixes neighbouring values, the rest of the round is chequered.
   */
  final void sweepInPlace(int turn) {
    if (turn % ROUND < 4 || problem.mdp().isDeterministic()) {
      sweep(turn % 4, 0, values.rows(), values);
    } else {
      sweep(4, 0, values.rows(), values);
    }
  }

  static final int ROUND = Integer.getInteger("round", 64);

  /** A sweep into the values, from {@code source}, in the order of memory. */
  final void sweepFrom(LaneArray source) {
    sweep(1, 0, values.rows(), source);
  }

  final void sweep(int order, int from, int to, LaneArray source) {
    sweeps += (double) (to - from) / values.rows();
    kernels.get(order).sweep(from, to, rewards, source, values, trace);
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
