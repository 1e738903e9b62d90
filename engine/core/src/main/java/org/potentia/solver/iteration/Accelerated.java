package org.potentia.solver.iteration;

import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;

/**
 * Gauss-Seidel with Nesterov's momentum. The momentum is set from the rate at which the error
 * falls, and cut when that is slower than with none, as it can be on a periodic model.
 */
public final class Accelerated implements Solver {
  /** Sweeps between two pushes. */
  private static final int STRIDE = 4;

  /** Pushes between two looks at the rate; more as the momentum grows and takes longer to show. */
  private static final int WINDOW = 2;

  /** Too much momentum costs more than too little, so take this share of the ideal. */
  private static final double CAUTION = 0.9;

  /** Below this a push gains less than it costs. */
  private static final double LEAST_MOMENTUM = 0.12;

  @Override
  public String name() {
    return "accelerated";
  }

  @Override
  public Plan plan(Problem problem) {
    return Sweeping.plan(name(), problem, Backups.fastest(problem), Gliding::new);
  }

  private static final class Gliding extends Sweeping {
    private final MomentumKernel kernel = plan.type().kernel(MomentumKernel.class);
    private @Nullable LaneArray previous;
    private double momentum;
    private double lastError;
    private int wait;
    private int window;

    Gliding(Plan plan, Tools tools) {
      super(plan, tools);
    }

    @Override
    void advance(int turn) {
      if (turn == 0) {
        momentum = 0;
        lastError = Double.NaN;
        wait = WINDOW;
      } else if (turn % STRIDE == 0) {
        double before = momentum;
        if (--wait == 0) {
          adjust();
        }
        if (momentum > 0) {
          previous = previous == null ? values.blank() : previous;
          kernel.extrapolate(values, previous, before > 0 ? momentum : 0);
        }
      }
      sweepInPlace(turn);
    }

    private void adjust() {
      double error = trace.stoppingError();
      double rate = StrictMath.pow(error / lastError, 1.0 / window);
      double slowest = StrictMath.pow(problem.gamma(), STRIDE);
      if (rate > slowest) {
        momentum = momentum * momentum;
      } else if (rate * rate > momentum) {
        // The rate without momentum, from the characteristic equation of the recurrence.
        double plain = Math.min(slowest, rate * rate / (rate * (1 + momentum) - momentum));
        double root = Math.sqrt(1 - plain);
        momentum = CAUTION * (1 - root) / (1 + root);
      }
      momentum = momentum < LEAST_MOMENTUM ? 0 : momentum;

      lastError = error;
      window = (int) Math.ceil(WINDOW / (1 - momentum));
      wait = window;
    }
  }
}
