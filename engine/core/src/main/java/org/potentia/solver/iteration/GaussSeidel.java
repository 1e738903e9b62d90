package org.potentia.solver.iteration;

import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;
import org.potentia.solver.graph.Layout;

/**
 * Gauss-Seidel value iteration: each backup reads the newest values. Sweeps take the {@link
 * Layout}'s breadth-first directions, which carry values far, and its red-black order, which damps
 * local errors.
 */
public final class GaussSeidel implements Solver {
  private static final int ROUND = 32;

  @Override
  public String name() {
    return "gauss-seidel";
  }

  @Override
  public Plan plan(Problem problem) {
    return Sweeping.plan(
        name(),
        problem,
        Backups.fastest(problem),
        (plan, tools) ->
            new Sweeping(plan, tools) {
              @Override
              void advance(int turn) {
                // Chequered sweeps alone would be slow to carry sparse rewards.
                if (turn % ROUND < WAVEFRONTS) {
                  sweepWavefront(turn);
                } else {
                  sweepInPlace(turn);
                }
              }
            });
  }
}
