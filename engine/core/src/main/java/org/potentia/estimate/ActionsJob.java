package org.potentia.estimate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.OptimalCounts;
import org.potentia.internal.estimate.PlannedJob;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Ranker;
import org.potentia.model.Mdp;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.table.Table;

/**
 * Optimality probability and expected next POWER, by action. Each choice has three quantities:
 * whether it is surely optimal, whether it possibly is, and the POWER that follows it.
 */
class ActionsJob extends PlannedJob {
  final RowGroups rows;

  ActionsJob(RewardSource source, Plan plan, RowGroups rows) {
    super(source, plan);
    this.rows = rows;
  }

  @Override
  public int quantities() {
    return 3 * rows.size();
  }

  /** Revision 1 took small gaps for ties. */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new ActionEvaluator(source(), plan(), rows);
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    return rows.table(
        ResultRows.ACTION_COLUMNS,
        row -> cells(means, row, source().rewardError(tally.errorBound())));
  }

  final List<@Nullable Object> cells(Means means, int row, double nextPowerError) {
    return ResultRows.action(
        rows.state(row),
        rows.action(row),
        gamma(),
        probability(means, row),
        means.ofRewards(2 * rows.size() + row),
        means.tally().samples(),
        nextPowerError,
        OptimalCounts.undecided(means.tally(), rows.size(), row));
  }

  @Override
  public List<String> findings(Tally tally) {
    return OptimalCounts.notes(tally, rows.size(), gamma());
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(rows.size(), choice -> probability(means, choice));
  }

  /** Half the largest share of undecided calls. */
  @Override
  public double halfWidthFloor(Tally tally) {
    return OptimalCounts.mostUndecided(tally, rows.size()) / 2;
  }

  private Interval probability(Means means, int choice) {
    return OptimalCounts.probability(means, rows.size(), choice);
  }

  /** Next POWER is linear in the states' POWER, so it is found from their sums. */
  private static final class ActionEvaluator extends PowerEvaluator {
    private final Mdp mdp;
    private final Ranker ranker;
    private final long[] sure;
    private final long[] possible;
    private final OptimalCounts counts;
    private final double[] powerSums;

    private final RowGroups rows;
    private final double[] byChoice;

    ActionEvaluator(RewardSource source, Plan plan, RowGroups rows) {
      super(source, plan);
      this.rows = rows;
      ranker = Solvers.ranker(batch(), source.exact());
      mdp = plan.problem().mdp();
      sure = new long[mdp.choiceCount()];
      possible = sure.clone();
      counts = new OptimalCounts(sure.length);
      powerSums = new double[2 * mdp.stateCount()];
      byChoice = new double[rows.areAll(sure.length) ? 0 : 3 * sure.length];
    }

    @Override
    protected void inspect(long firstSample, int lanes) {
      ranker.rank(firstSample, lanes, sure, possible);
    }

    @Override
    public void add(int fromLane, int toLane) {
      super.add(fromLane, toLane);
      counts.add(sure, possible, fromLane, toLane);
    }

    @Override
    public void drainTo(double[] target) {
      double[] sums = byChoice.length == 0 ? target : byChoice;
      super.drainTo(powerSums);
      counts.drainTo(sums);
      int choices = sure.length;
      for (int choice = 0; choice < choices; choice++) {
        sums[2 * choices + choice] = mdp.expectation(choice, powerSums);
      }
      if (byChoice.length > 0) {
        rows.means(byChoice, choices, target);
      }
    }
  }
}
