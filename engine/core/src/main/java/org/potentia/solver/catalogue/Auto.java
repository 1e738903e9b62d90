package org.potentia.solver.catalogue;

import java.util.Optional;
import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;
import org.potentia.solver.iteration.Topological;
import org.potentia.solver.iteration.Trial;
import org.potentia.solver.limit.LongRun;
import org.potentia.solver.propagation.Propagation;

/** Chooses the variant that suits a model's structure and discount. */
final class Auto implements Solver {
  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    return Optional.empty();
  }

  @Override
  public Plan plan(Problem problem) {
    var propagation = new Propagation();
    if (propagation.obstacle(problem).isEmpty()) {
      return propagation.plan(problem);
    }
    if (problem.gamma() == 1) {
      return new LongRun().plan(problem);
    }
    if (problem.structure().components().largest() <= problem.mdp().stateCount() / 2) {
      return new Topological().plan(problem);
    }
    return Trial.better(problem);
  }
}
