package org.potentia.estimate;

import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.ManyStatesEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.PlannedJob;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Memo;
import org.potentia.internal.solver.Plan;
import org.potentia.table.Table;

/** POWER and average optimal value, by state. */
class StatesJob extends PlannedJob {
  private final Memo memo = new Memo();

  private final RowGroups rows;

  /** The states after which nothing is paid, so that their POWER is exactly 0. */
  private final IntPredicate ends;

  StatesJob(RewardSource source, Plan plan, RowGroups rows, IntPredicate ends) {
    super(source, plan);
    this.rows = rows;
    this.ends = ends;
  }

  @Override
  public int quantities() {
    return 2 * rows.size();
  }

  @Override
  public BatchEvaluator newEvaluator() {
    if (gamma() == 1) {
      return new GainEvaluator(source(), plan(), rows);
    }
    return rows.areAll(mdp().stateCount()) && ManyStatesEvaluator.suits(plan().problem())
        ? new ManyStatesEvaluator(source(), plan())
        : new PowerEvaluator(source(), plan(), rows);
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
    return rows.table(ResultRows.stateColumns(List.of()), row -> row(means, row, error));
  }

  private List<@Nullable Object> row(Means means, int row, double error) {
    return ResultRows.state(
        rows.state(row),
        gamma(),
        rows.all(row, ends) ? new Interval(0, 0, 0, 0) : interval(means, row).widened(error),
        interval(means, rows.size() + row).widened(error),
        error,
        means.tally().samples());
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(rows.size(), row -> interval(means, row)) + halfWidthFloor(tally);
  }

  /** Under wide rewards, it pays to know which states the extreme ones can affect. */
  Interval interval(Means means, int quantity) {
    if (!source().sampler().isWide()) {
      return means.ofOptimum(quantity);
    }
    PowerSupport support =
        memo.once(
            PowerSupport.class,
            PowerSupport.class,
            () -> new PowerSupport(source().sampler(), plan(), rows));
    return means.ofOptimum(quantity, support.least(quantity), support.most(quantity));
  }
}
