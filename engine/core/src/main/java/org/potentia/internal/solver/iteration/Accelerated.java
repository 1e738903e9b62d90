package org.potentia.internal.solver.iteration;

import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.Solver;

/**
 * Gauss-Seidel value iteration with Nesterov's acceleration ({@link Momentum}). Where chance mixes
 * neighbouring values the sweeps are {@link RedBlack}, and otherwise wavefronts.
 */
public final class Accelerated implements Solver {
  @Override
  public String name() {
    return "accelerated";
  }

  @Override
  public Plan plan(Problem problem) {
    return ValueIteration.plan(name(), problem, MomentumBatch::new);
  }

  /** Measures the residual only where the momentum needs it, or the tolerance may be met. */
  static class MomentumBatch extends ValueIteration {

    private final Momentum momentum;

    /** The sweeps so far in this stage. */
    private int made;

    MomentumBatch(Plan plan, BellmanOperator operator) {
      super(plan, operator);
      this.momentum = new Momentum(values);
      // Only rounding takes a value above 1, and the plan keeps that within the tolerance.
      residuals.assumeSize(1 + Math.min(1, problem.tolerance()));
    }

    @Override
    void advance(int turn) {
      if (turn == 0) {
        made = 0;
        // A pass over memory, like a round of wavefronts, should not be cut short.
        boolean whole = stage.kind == Stage.Kind.DETERMINISTIC || stage.redBlack().tiles.length > 1;
        momentum.reset(operator.gamma, whole ? RedBlack.DEPTH : 2);
      }
      if (!momentum.look(made, residuals)) {
        recover();
        return;
      }
      if (stage.kind == Stage.Kind.DETERMINISTIC) {
        momentum.prepare(made);
        momentum.push(stage.rows);
        sweepWavefront(made++, Measure.CHANGES);
        return;
      }
      int end = Math.clamp(likelyEnd(), made + 1, Math.min(2 * made + 8, momentum.nextLook()));
      while (made < end) {
        momentum.prepare(made);
        int count = Math.min(Math.min(end, momentum.nextPush()) - made, RedBlack.DEPTH);
        made += count;
        sweepRedBlack(count, made == end);
      }
    }

    /** Lets the momentum push, and makes up to {@link RedBlack#DEPTH} sweeps. */
    private void sweepRedBlack(int count, boolean measuresLast) {
      RedBlack redBlack = stage.redBlack();
      int unmeasured = 2 * count;
      if (measuresLast) {
        unmeasured -= redBlack.isBipartite ? 1 : 2;
        residuals.clearChanges();
      }
      for (int tile = 0; tile < redBlack.tiles.length; tile++) {
        momentum.push(redBlack.tiles[tile]);
        for (int half = 0; half < 2 * count; half++) {
          sweep(
              redBlack.halves[half][tile],
              half < unmeasured ? Measure.NOTHING : Measure.CHANGES,
              values);
        }
      }
      if (measuresLast && redBlack.isBipartite) {
        residuals.noteSecondColour(operator.gamma);
      }
    }

    /** These sweeps need values of at least 0. */
    @Override
    void resume() {
      unshift();
      momentum.clamp(problem.structure().layout().lengthwise);
    }

    /** Wavefronts carry values that have far to go, as under sparse rewards, all the way. */
    private void recover() {
      // With chance, it is far more often the pushes that keep the error from falling.
      boolean circling =
          residuals.isNearRounding()
              && (stage.kind == Stage.Kind.DETERMINISTIC || !momentum.isMoving());
      if (circling) {
        lowerValues(2 * residuals.stoppingError() + residuals.roundingError());
      }
      for (int i = 0; i < Stage.WAVEFRONTS; i++) {
        sweepWavefront(made++, Measure.CHANGES);
      }
      if (circling) {
        momentum.stop();
      } else {
        momentum.retry(made);
      }
    }

    /** Once every backup raises its value, all later ones do, so the values must come to rest. */
    private void lowerValues(double amount) {
      for (int row : stage.rows) {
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
      double share = 1 - operator.gamma;
      double gained = StrictMath.log(residuals.stoppingError() * share);
      return (int) Math.round(made * StrictMath.log(stoppingGoal() * share) / gained);
    }
  }
}
