package org.potentia.solver;

import java.util.Optional;
import org.potentia.solver.iteration.Accelerated;
import org.potentia.solver.iteration.Relative;
import org.potentia.solver.iteration.SlipBackups;
import org.potentia.solver.iteration.Topological;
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
    return choose(problem).obstacle(problem);
  }

  @Override
  public Plan plan(Problem problem) {
    return choose(problem).plan(problem);
  }

  private static Solver choose(Problem problem) {
    var propagation = new Propagation();
    if (propagation.obstacle(problem).isEmpty()) {
      return propagation;
    }
    if (problem.gamma() == 1) {
      return new LongRun();
    }
    Structure structure = problem.structure();
    int states = problem.mdp().stateCount();
    if (structure.components().largest() <= states / 2) {
      return new Topological();
    }
    boolean mixesFast =
        structure.layout().diameter <= StrictMath.log(states) + 2
            && !problem.mdp().isDeterministic()
            && !SlipBackups.fits(structure);
    return mixesFast ? new Relative() : new Accelerated();
  }
}
