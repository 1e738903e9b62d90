package org.potentia.solver;

import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.solver.limit.BlackwellRanker;
import org.potentia.solver.limit.LimitRanker;

/**
 * One thread's workspace for a {@link Plan}. The caller fills {@link #rewards} with numbers in [0,
 * 1], calls {@link #solve} and reads the results, again and again. What comes out depends on that
 * batch's rewards alone. Rows are in the order of {@link Structure#stateOfRow}.
 */
public abstract class Batch {
  /** Values this close to exact decide most calls. The rest take closer ones, step by step. */
  private static final double FIRST_RANKING_TOLERANCE = 1e-6;

  private static final double RANKING_STEP = 4;
  private static final double LAST_RANKING_TOLERANCE = Problem.TIE / 8;

  protected final Plan plan;
  protected final Problem problem;
  protected final LaneArray rewards;
  protected final LaneArray values;

  /** Passes over the model since the batch was made, or their like for the solver at hand. */
  protected double sweeps;

  private double valueBound;
  private @Nullable Lookahead lookahead;
  private @Nullable LimitRanker limitRanker;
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

  /** Where ranking at γ = 1 gets its first guess at a policy. */
  public BlackwellRanker.Guide guide() {
    return BlackwellRanker.nearlyUndiscounted(this);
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
   * @return a proven bound on the error of each POWER and value, and of any mean of them
   */
  public final double solve(int lanes) {
    double tolerance = problem.valueTolerance(plan.type());
    lookedAhead = false;
    valueBound = findValues(lanes, tolerance);
    if (!(valueBound <= tolerance)) {
      throw new ArithmeticException(
          "solver " + plan.solver() + " proved an error of " + valueBound + ", above " + tolerance);
    }
    return problem.powerBound(valueBound, plan.type());
  }

  /** One sample's term in a state's POWER. */
  public final double power(int row, int lane) {
    return problem.dividesByGamma()
        ? powerFrom(values.get(row, lane), rewards.get(row, lane))
        : bestNextValues().get(row, lane);
  }

  /**
   * After {@link #solve}, finds which actions are optimal in the first {@code lanes} lanes. Sets a
   * bit for each lane, by choice. Bits of later lanes mean nothing.
   *
   * @param sure where the action is proven optimal
   * @param possible where it is not proven worse than another
   */
  public void rank(int lanes, long[] sure, long[] possible) {
    if (problem.gamma() == 0 || problem.gamma() == 1) {
      if (limitRanker == null) {
        limitRanker = LimitRanker.of(this);
      }
      limitRanker.rank(lanes, valueBound, sure, possible);
      return;
    }
    double tolerance = FIRST_RANKING_TOLERANCE;
    boolean decided = lookahead().rankAll(values, doubtAt(lanes, tolerance), lanes, sure, possible);
    while (!decided && tolerance > LAST_RANKING_TOLERANCE * problem.divisor()) {
      tolerance /= RANKING_STEP;
      decided = lookahead().rankAgain(values, doubtAt(lanes, tolerance), lanes, sure, possible);
    }
  }

  final double powerFrom(double value, double reward) {
    return (value - (1 - problem.gamma()) * reward) / problem.gamma();
  }

  final LaneArray bestNextValues() {
    if (!lookedAhead) {
      lookahead().findBest(values);
      lookedAhead = true;
    }
    return lookahead().best();
  }

  /**
   * Refines the values to a tolerance and finds each state's best next value. Returns a bound on
   * the error of how far an action is behind that.
   */
  private double doubtAt(int lanes, double tolerance) {
    if (valueBound > tolerance) {
      lookedAhead = false;
      valueBound = refineValues(lanes, tolerance);
    }
    if (problem.dividesByGamma()) {
      lookahead().inferBest(values, rewards, problem.gamma());
    } else {
      lookahead().findBest(values);
    }
    return (valueBound + lookahead().rounding()) * (1 + 1 / problem.divisor());
  }

  private Lookahead lookahead() {
    if (lookahead == null) {
      lookahead = new Lookahead(problem.structure(), values);
    }
    return lookahead;
  }
}
