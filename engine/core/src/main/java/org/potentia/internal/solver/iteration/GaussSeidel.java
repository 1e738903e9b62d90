package org.potentia.internal.solver.iteration;

import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.solver.Solver;

/**
 * Gauss-Seidel value iteration: each backup reads the newest values. Sweeps take the {@link
 * StateOrder}'s breadth-first directions, which carry values far, and its red-black order, which
 * damps local errors.
 */
public final class GaussSeidel implements Solver {
  private static final int ROUND = 32;

  @Override
  public String name() {
    return "gauss-seidel";
  }

  @Override
  public Plan plan(Problem problem) {
    return ValueIteration.plan(name(), problem, GaussSeidelBatch::new);
  }

  private static final class GaussSeidelBatch extends ValueIteration {
    GaussSeidelBatch(Plan plan, BellmanOperator operator) {
      super(plan, operator);
    }

    @Override
    void advance(int turn) {
      // Red-black sweeps alone would be slow to carry sparse rewards.
      if (turn % ROUND < Stage.WAVEFRONTS || stage.kind == Stage.Kind.DETERMINISTIC) {
        sweepWavefront(turn, Measure.EVERYTHING);
      } else {
        sweepFrom(values);
      }
    }
  }
}
