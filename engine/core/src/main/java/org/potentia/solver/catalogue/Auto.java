package org.potentia.solver.catalogue;

import java.util.Optional;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.iteration.SolverTrial;
import org.potentia.internal.solver.iteration.Topological;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.internal.solver.propagation.Propagation;
import org.potentia.solver.Solver;

/** Chooses the variant that suits a model's structure and discount. */
final class Auto implements Solver {
  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Optional<String> whyUnsupported(Problem problem) {
    return Optional.empty();
  }

  @Override
  public Plan plan(Problem problem) {
    var propagation = new Propagation();
    if (propagation.whyUnsupported(problem).isEmpty()) {
      return propagation.plan(problem);
    }
    if (problem.gamma() == 1) {
      return new LongRun().plan(problem);
    }
    if (problem.structure().components().largest() <= problem.mdp().stateCount() / 2) {
      return new Topological().plan(problem);
    }
    return SolverTrial.better(problem);
  }
}
