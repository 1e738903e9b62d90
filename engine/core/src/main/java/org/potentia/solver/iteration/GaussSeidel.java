package org.potentia.solver.iteration;

import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;
import org.potentia.solver.graph.Layout;

/** Value iteration in place, in the four directions of the {@link Layout} by turns. */
public final class GaussSeidel implements Solver {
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
                sweepInPlace(turn);
              }
            });
  }
}
