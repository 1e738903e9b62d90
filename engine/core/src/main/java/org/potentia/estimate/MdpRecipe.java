package org.potentia.estimate;

import org.potentia.internal.estimate.Job;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

record MdpRecipe(Settings settings) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    RewardSource source = settings.source(subject.model());
    Plan plan = settings.plan(subject.structure(), source);
    return switch (settings.table()) {
      case STATES -> new StatesJob(source, plan);
      case ACTIONS -> new ActionsJob(source, plan);
    };
  }
}
