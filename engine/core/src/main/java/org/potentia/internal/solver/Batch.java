package org.potentia.internal.solver;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;

/**
 * One thread's workspace for a {@link Plan}. The caller fills {@link #rewards} with numbers in [0,
 * 1], calls {@link #solve} and reads the results, again and again. What comes out depends on that
 * batch's rewards alone. Rows are in the order of {@link Structure#stateOfRow}.
 */
public abstract class Batch {
  protected final Plan plan;
  protected final Problem problem;
  protected final LaneArray rewards;
  protected final LaneArray values;

  /** Passes over the model since the batch was made, or their like for the solver at hand. */
  protected double sweeps;

  private double valueBound;
  private @Nullable Lookahead lookahead;

  private boolean lookedAhead;

  protected Batch(Plan plan) {
    this.plan = plan;
    this.problem = plan.problem();
    this.rewards = new LaneArray(plan.type(), problem.mdp().stateCount(), plan.width());
    this.values = rewards.blank();
  }

  /**
   * Finds the values of at least the first {@code lanes} lanes, and returns a proven bound on their
   * error. That is at most the tolerance unless rounding alone keeps it higher. It is for solvers;
   * other callers use {@link #solve}.
   */
  public abstract double findValues(int lanes, double tolerance);

  /** Like {@link #findValues}, but may continue from the values that it found. */
  protected double refineValues(int lanes, double tolerance) {
    return findValues(lanes, tolerance);
  }

  public final Plan plan() {
    return plan;
  }

  public final Problem problem() {
    return problem;
  }

  public final LaneArray rewards() {
    return rewards;
  }

  /** The normalised optimal values (1-γ)V, or their limits at γ = 1. */
  public final LaneArray values() {
    return values;
  }

  /** The passes over the model that all batches so far have taken together. */
  public final double sweeps() {
    return sweeps;
  }

  /** Counts passes that a solver's helper made over the model. */
  public final void addSweeps(double passes) {
    sweeps += passes;
  }

  /**
   * Solves at least the first {@code lanes} lanes.
   *
   * @return a proven bound on the error of each POWER and value, and of any mean of them. It is
   *     above the tolerance if the solver could prove no better.
   */
  public final double solve(int lanes) {
    lookedAhead = false;
    valueBound = findValues(lanes, problem.valueTolerance(plan.type()));
    if (!Double.isFinite(valueBound)) {
      throw new ArithmeticException(
          "solver " + plan.solver() + " proved an error of " + valueBound);
    }
    return problem.powerBound(valueBound, plan.type());
  }

  /** What {@link #solve} returned, or less if the solver has a bound for each lane. */
  public final double bound(int lane) {
    return problem.powerBound(valueBound(lane), plan.type());
  }

  protected double valueBound(int lane) {
    return valueBound;
  }

  /** One sample's term in a state's POWER. */
  public final double power(int row, int lane) {
    return problem.dividesByGamma()
        ? powerFrom(values.get(row, lane), rewards.get(row, lane))
        : nextValues().get(row, lane);
  }

  /** A proven bound on the error of the values, as last solved or refined. */
  public final double valueBound() {
    return valueBound;
  }

  /**
   * A proven bound on the error of each value as a share of itself, barring underflow, and for any
   * discount within 8 ulps. It is infinite if the solver has none.
   */
  public double relativeBound() {
    return Double.POSITIVE_INFINITY;
  }

  /** After {@link #solve}, brings the values within a finer tolerance, if rounding allows. */
  public final void refine(int lanes, double tolerance) {
    if (valueBound > tolerance) {
      lookedAhead = false;
      valueBound = refineValues(lanes, tolerance);
    }
  }

  final double powerFrom(double value, double reward) {
    return (value - (1 - problem.gamma()) * reward) / problem.gamma();
  }

  /** Each row's expected next value, which is its best one unless the values are a policy's. */
  protected LaneArray nextValues() {
    if (lookahead == null) {
      lookahead = new Lookahead(problem.structure(), values);
    }
    if (!lookedAhead) {
      lookahead.findBest(values);
      lookedAhead = true;
    }
    return lookahead.best();
  }
}
