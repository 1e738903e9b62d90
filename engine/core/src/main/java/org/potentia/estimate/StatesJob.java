package org.potentia.estimate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.PlannedJob;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Memo;
import org.potentia.internal.solver.Plan;
import org.potentia.table.Table;

/** POWER and average optimal value, by state. */
final class StatesJob extends PlannedJob {
  private final Memo memo = new Memo();

  StatesJob(RewardSource source, Plan plan) {
    super(source, plan);
  }

  @Override
  public int quantities() {
    return 2 * mdp().stateCount();
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return gamma() == 1
        ? new GainEvaluator(source(), plan())
        : new PowerEvaluator(source(), plan());
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    double excess = gamma() == 1 ? GainEvaluator.meanExcess(tally) : 0;
    return source().rewardError(tally.errorBound() + excess);
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    double error = halfWidthFloor(tally);
    return Table.lazy(
        ResultRows.stateColumns(List.of()), mdp().stateCount(), state -> row(means, state, error));
  }

  private List<@Nullable Object> row(Means means, int state, double error) {
    return ResultRows.state(
        mdp().stateName(state),
        gamma(),
        interval(means, state).widened(error),
        interval(means, mdp().stateCount() + state).widened(error),
        error,
        means.tally().samples());
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(mdp().stateCount(), state -> interval(means, state))
        + halfWidthFloor(tally);
  }

  /** Under wide rewards, it pays to know which states the extreme ones can affect. */
  private Interval interval(Means means, int quantity) {
    if (!source().sampler().isWide()) {
      return means.ofOptimum(quantity);
    }
    PowerSupport support =
        memo.once(
            PowerSupport.class,
            PowerSupport.class,
            () -> new PowerSupport(source().sampler(), plan()));
    return means.ofOptimum(quantity, support.least(quantity), support.most(quantity));
  }
}
