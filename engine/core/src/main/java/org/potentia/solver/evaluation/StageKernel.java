package org.potentia.solver.evaluation;

import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;

/** The passes over one {@link View} at one discount, which read and write one {@link Sheet}. */
interface StageKernel {
  /** Works out the weights, and returns whether every choice then has one outcome in every lane. */
  boolean weigh(StochasticPolicy policyH, StochasticPolicy policyA);

  /** Backs up each value in place, with self-loops in closed form. Gauges {@link Sheet#CHANGE}. */
  void sweep(boolean backward);

  /**
   * Finds each choice's expected next value, and each row's best. Gauges {@link Sheet#RISE} and
   * {@link Sheet#FALL}.
   */
  void lookAhead();

  /**
   * After a look ahead, finds where each row's best choice leads, if choices have one outcome.
   *
   * @param rowNumbers holds in each row that row's number
   */
  void findSuccessors(LaneArray rowNumbers, LaneArray successors);

  /**
   * After a look ahead, finds the policy that spreads evenly over the choices that come out best.
   * Gauges {@link Sheet#MARGIN}, and sets {@link Sheet#level}.
   */
  void splitTies();

  /** Adds the distribution one step after {@code from} to {@code to}. Each row has one choice. */
  void step(LaneArray from, LaneArray to);

  /**
   * Gauss-Seidel for d = (1-γ)μ + γdP: each row's residual goes to its occupancy and to the
   * residuals of its next rows. Each row has one choice. Gauges their sum as {@link Sheet#CHANGE}.
   */
  void push(LaneArray residuals, LaneArray occupancy, boolean backward);

  static StageKernel of(LaneType type, View view, double gamma, Sheet sheet) {
    return switch (type) {
      case FLOAT -> new FloatStageKernel(view, gamma, sheet);
      case DOUBLE -> new DoubleStageKernel(view, gamma, sheet);
      case SCALAR -> new ScalarStageKernel(view, gamma, sheet);
    };
  }
}
