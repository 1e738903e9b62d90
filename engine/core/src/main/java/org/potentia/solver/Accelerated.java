package org.potentia.solver;

import org.potentia.lanes.LaneArray;

/**
 * Gauss-Seidel with Nesterov's momentum between pairs of sweeps. Momentum can make a periodic model
 * oscillate, so it is halved whenever the error stops falling.
 */
final class Accelerated implements Solver {
  static final double K = Double.parseDouble(System.getProperty("k", "11"));
  static final int WARM = Integer.getInteger("warm", 4);
  static final int EVERY = Integer.getInteger("every", 2);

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
    private final LaneArray previous = values.blank();
    private double momentum;
    private double leastError;
    private int stalled;

    Gliding(Plan plan, Tools tools) {
      super(plan, tools);
    }

    @Override
    void advance(int turn) {
      if (turn == WARM) {
        double root = Math.sqrt(Math.min(1, K * (1 - problem.gamma())));
        momentum = (1 - root) / (1 + root);
        leastError = Double.POSITIVE_INFINITY;
        stalled = 0;
        previous.copyFrom(values);
      } else if (turn > WARM && turn % EVERY == 0) {
        double error = trace.stoppingError();
        stalled = error < leastError ? 0 : stalled + 1;
        leastError = Math.min(leastError, error);
        if (stalled * (1 - momentum) > 4) {
          momentum = momentum * momentum * 0.9;
          stalled = 0;
        }
        kernel.extrapolate(values, previous, momentum);
      }
      sweepInPlace(turn);
    }
  }
}
