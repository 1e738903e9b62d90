package org.potentia.estimate;

import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;

record MdpRecipe(Settings settings) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    RewardSource source = settings.source(subject.model());
    var rows = RowGroups.ofStates(subject.model(), settings.by(), settings.where());
    Plan plan = settings.plan(subject.structure(), source);
    return switch (settings.table()) {
      case STATES ->
          new StatesJob(
              source,
              plan,
              rows,
              settings.episodic() ? subject.model().mdp()::isAbsorbing : _ -> false);
      case ACTIONS -> new ActionsJob(source, plan, rows.byAction());
    };
  }
}
