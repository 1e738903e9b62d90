package org.potentia.estimate;

import java.util.function.IntPredicate;
import org.potentia.internal.estimate.ImpactJob;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.PlayJob;
import org.potentia.internal.estimate.PlayOptions;
import org.potentia.internal.estimate.PlayedModel;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.agent.Policies;
import org.potentia.solver.PolicyGenerator;

record MdpRecipe(Settings settings) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    PlayOptions.check(settings);
    RewardSource source = Planning.source(settings, subject.model());
    var rows = RowGroups.ofStates(subject.model(), settings.by(), settings.where());
    Plan plan = Planning.plan(settings, subject.structure(), source);
    PolicyGenerator agent = settings.agent().orElse(PolicyGenerator.OPTIMAL);
    Policies.check(agent, plan.problem());
    IntPredicate ends = settings.episodic() ? subject.model().mdp()::isAbsorbing : _ -> false;
    return switch (settings.table()) {
      case STATES ->
          PlayOptions.isImperfect(settings)
              ? new AgentStatesJob(source, plan, rows, ends, agent)
              : new StatesJob(source, plan, rows, ends);
      case ACTIONS ->
          settings.agent().isPresent()
              ? new AgentActionsJob(source, plan, rows.byAction(), agent)
              : new ActionsJob(source, plan, rows.byAction());
      case VISITS, EVENTS ->
          PlayJob.of(subject.model(), PlayedModel.of(subject, settings), settings, source, plan);
      case IMPACT -> new ImpactJob(settings, plan, source, rows.byAction(), null);
    };
  }
}
