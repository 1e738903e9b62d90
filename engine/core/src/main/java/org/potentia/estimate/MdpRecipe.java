package org.potentia.estimate;

import org.potentia.reward.RewardSource;
import org.potentia.solver.Plan;
import org.potentia.solver.catalogue.Solvers;

record MdpRecipe(Settings settings) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    RewardSource source = settings.source(subject.model());
    Plan plan = Solvers.plan(settings.solver(), settings.problem(subject.structure(), source));
    return switch (settings.table()) {
      case STATES -> new StatesJob(source, plan);
      case ACTIONS -> new ActionsJob(source, plan);
    };
  }
}
