package org.potentia.solver.iteration;

import org.potentia.lanes.LaneArray;
import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;

/** Plain value iteration: each sweep reads only the previous one's values. */
public final class Jacobi implements Solver {
  @Override
  public String name() {
    return "jacobi";
  }

  @Override
  public Plan plan(Problem problem) {
    return Sweeping.plan(
        name(),
        problem,
        Backups.fastest(problem),
        (plan, tools) ->
            new Sweeping(plan, tools) {
              private final LaneArray previous = values.blank();

              @Override
              void advance(int turn) {
                previous.copyFrom(values);
                sweepFrom(previous);
              }
            });
  }
}
