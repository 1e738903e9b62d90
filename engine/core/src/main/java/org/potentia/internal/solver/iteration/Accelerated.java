package org.potentia.internal.solver.iteration;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.Solver;

/**
 * Gauss-Seidel value iteration with Nesterov's acceleration ({@link Momentum}). On a bipartite grid
 * with slip, the sweeps go in red-black order ({@link RedBlackSweep}).
 */
public final class Accelerated implements Solver {
  @Override
  public String name() {
    return "accelerated";
  }

  @Override
  public Plan plan(Problem problem) {
    BellmanOperator operator = BellmanOperator.fastest(problem);
    return ValueIteration.plan(
        name(),
        problem,
        operator,
        (plan, tools) -> new MomentumBatch(plan, tools, operator.redBlack(plan.type())));
  }

  /** Measures the residual only where the momentum needs it, or the tolerance may be met. */
  private static final class MomentumBatch extends ValueIteration {
    private final @Nullable RedBlackSweep board;
    private final Momentum momentum;

    /** The sweeps so far in this batch. */
    private int made;

    MomentumBatch(Plan plan, SweepTables tools, @Nullable RedBlackSweep board) {
      super(plan, tools);
      this.board = board;
      this.momentum = new Momentum(values, problem.gamma());
    }

    @Override
    void advance(int turn) {
      if (turn == 0) {
        made = 0;
        momentum.reset();
      }
      if (!momentum.look(made, residuals)) {
        recover();
        return;
      }
      int end =
          board == null
              ? made + 1
              : Math.clamp(likelyEnd(), made + 1, Math.min(2 * made + 8, momentum.nextLook()));
      while (made < end) {
        momentum.prepare(made);
        if (board == null) {
          momentum.push(0, values.rows());
          sweepInPlace(made++);
        } else {
          int count = Math.min(end - made, RedBlackSweep.DEPTH - made % RedBlackSweep.DEPTH);
          made += count;
          sweeps += count;
          board.sweep(count, momentum, rewards, values, made == end ? residuals : null);
        }
      }
    }

    /** Wavefronts carry values that have far to go, as under sparse rewards, all the way. */
    private void recover() {
      boolean circling = residuals.isNearRounding();
      if (circling) {
        lowerValues(2 * residuals.stoppingError() + residuals.roundingError());
      }
      for (int i = 0; i < WAVEFRONTS; i++) {
        sweepWavefront(made++);
      }
      if (circling) {
        momentum.stop();
      } else {
        momentum.retry(made);
      }
    }

    /** Once every backup raises its value, all later ones do, so the values must come to rest. */
    private void lowerValues(double amount) {
      for (int row = 0; row < values.rows(); row++) {
        for (int lane = 0; lane < values.width(); lane++) {
          values.set(row, lane, Math.max(0, values.get(row, lane) - amount));
        }
      }
    }

    /**
     * The sweeps that the goal takes at the mean rate so far, from the largest error possible. That
     * is seldom too many, since the first sweeps gain most.
     */
    private int likelyEnd() {
      if (made == 0) {
        return 2;
      }
      double share = 1 - problem.gamma();
      double gained = StrictMath.log(residuals.stoppingError() * share);
      return (int) Math.round(made * StrictMath.log(stoppingGoal() * share) / gained);
    }
  }
}
