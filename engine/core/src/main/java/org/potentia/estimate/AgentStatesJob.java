package org.potentia.estimate;

import java.util.function.IntPredicate;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.ExcessEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.solver.PolicyGenerator;

/** The POWER and average value of an agent that is not optimal, by state. */
final class AgentStatesJob extends StatesJob {
  private final RowGroups rows;
  private final PolicyGenerator agent;

  AgentStatesJob(
      RewardSource source, Plan plan, RowGroups rows, IntPredicate ends, PolicyGenerator agent) {
    super(source, plan, rows, ends);
    this.rows = rows;
    this.agent = agent;
  }

  @Override
  public int quantities() {
    return super.quantities() + 1;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new AgentEvaluator(source(), plan(), agent, rows);
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return ExcessEvaluator.error(source(), tally);
  }

  /** Its values are neither convex in the rewards nor rising with each. */
  @Override
  Interval interval(Means means, int quantity) {
    return means.ofRewards(quantity);
  }
}
