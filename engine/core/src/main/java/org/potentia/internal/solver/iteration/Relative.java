package org.potentia.internal.solver.iteration;

import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.Solver;

/**
 * Relative value iteration in place, for models that mix fast. There the span of the error falls
 * quickly, and only its constant part falls at the slow rate γ. So each backup subtracts a
 * constant, the <em>drift</em>, which is steered until the values stop moving together. MacQueen's
 * bounds then supply the constant part.
 */
public final class Relative implements Solver {
  /** A first guess at the level. Choosing among actions lifts it above the mean reward. */
  private static final double LIKELY_LEVEL = 0.7;

  /** A model that mixes fast settles within about so many turns. */
  private static final int FIRST_TURNS = 12;

  /** Steering a lane takes about as long as a sweep does for this many transitions. */
  private static final double STEERING_COST = 25;

  @Override
  public String name() {
    return "relative";
  }

  @Override
  public Plan plan(Problem problem) {
    return ValueIteration.plan(name(), problem, RelativeBatch::new);
  }

  private static final class RelativeBatch extends ValueIteration {
    /** How much a unit less of drift can raise the sum of the values in one sweep. */
    private final double response;

    /** By lane: how hard to steer, the most that it may, and the previous sweep's total change. */
    private final double[] gains = new double[plan.width()];

    private final double[] ceilings = gains.clone();
    private final double[] lastTotals = gains.clone();

    RelativeBatch(Plan plan, BellmanOperator operator) {
      super(plan, operator);
      residuals.rows.set(Residuals.DRIFT, 0, -1);
      sweepFrom(values);
      response = residuals.rows.get(Residuals.TOTAL, 0);
      sweeps = 0;
    }

    /** Every sweep is measured in full, and steered lane by lane, which tells on a small model. */
    @Override
    double cost() {
      double steering = STEERING_COST * plan.type().lanes() / problem.mdp().transitionCount();
      return (1.25 + steering) * super.cost();
    }

    @Override
    void start() {
      // What one sweep from zero would give, at a tenth of the cost.
      double share = 1 - problem.gamma();
      startAt(share, -share / 2);
      for (int lane = 0; lane < plan.width(); lane++) {
        residuals.rows.set(Residuals.DRIFT, lane, LIKELY_LEVEL * share);
      }
    }

    @Override
    void advance(int turn) {
      double limit = 1 - problem.gamma();
      for (int lane = 0; lane < plan.width(); lane++) {
        double total = residuals.rows.get(Residuals.TOTAL, lane);
        double ratio = total / lastTotals[lane];
        // A slow swing looks like creeping most of the time, so each reversal lowers the limit for
        // good.
        ceilings[lane] =
            turn <= FIRST_TURNS ? 1 : ratio < 0 ? 0.7 * ceilings[lane] : ceilings[lane];
        gains[lane] = turn <= 2 ? 1 : Math.min(ceilings[lane], adapted(gains[lane], ratio));
        lastTotals[lane] = total;
        double excess = gains[lane] * total / response;
        double drift = residuals.rows.get(Residuals.DRIFT, lane) + excess;
        residuals.rows.set(Residuals.DRIFT, lane, Math.clamp(drift, -limit, 2 * limit));
      }
      sweepFrom(values);
    }

    /**
     * Steers less where the level swings, and more where it creeps. With no steering, any drift
     * still converges, at the rate γ.
     */
    private static double adapted(double gain, double ratio) {
      return ratio < -0.5 ? gain / 2 : ratio > 0.5 ? 1.2 * gain : gain;
    }
  }
}
