package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.Solver;

/** Plain value iteration: each sweep reads only the previous one's values. */
public final class Jacobi implements Solver {
  @Override
  public String name() {
    return "jacobi";
  }

  @Override
  public Plan plan(Problem problem) {
    return ValueIteration.plan(name(), problem, JacobiBatch::new);
  }

  private static final class JacobiBatch extends ValueIteration {
    private final LaneArray previous = values.blank();

    JacobiBatch(Plan plan, BellmanOperator operator) {
      super(plan, operator);
    }

    @Override
    void advance(int turn) {
      previous.copyFrom(values);
      sweepFrom(previous);
    }
  }
}
