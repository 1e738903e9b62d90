package org.potentia.estimate;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.ExcessEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.OptimalCounts;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.agent.ChoiceSums;
import org.potentia.internal.solver.agent.Policies;
import org.potentia.solver.PolicyGenerator;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.table.Table;

/**
 * The actions table for an agent. After the quantities of an {@link ActionsJob}, whose next POWER
 * is now the agent's, come each choice's probability and a bound on the error of that.
 */
final class AgentActionsJob extends ActionsJob {
  private static final int NEXT_POWER = 2;
  private static final int CHOSEN = 3;
  private static final int DOUBT = 4;
  private static final int KINDS = 5;

  private final PolicyGenerator agent;

  AgentActionsJob(RewardSource source, Plan plan, RowGroups rows, PolicyGenerator agent) {
    super(source, plan, rows);
    this.agent = agent;
  }

  @Override
  public int quantities() {
    return KINDS * rows.size() + 1;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new Evaluator();
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    var columns = new ArrayList<>(ResultRows.ACTION_COLUMNS);
    columns.addAll(ResultRows.estimatedColumns("choice_probability"));
    return rows.table(columns, row -> row(means, row));
  }

  private List<@Nullable Object> row(Means means, int row) {
    List<@Nullable Object> cells =
        new ArrayList<>(cells(means, row, ExcessEvaluator.error(source(), means.tally())));
    cells.addAll(ResultRows.estimated(chosen(means, row)));
    return cells;
  }

  private Interval chosen(Means means, int row) {
    return means
        .ofProbability(CHOSEN * rows.size() + row)
        .widened(means.tally().mean(DOUBT * rows.size() + row))
        .within(0, 1);
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Math.max(
        super.halfWidth(tally), Interval.widest(rows.size(), row -> chosen(means, row)));
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    double floor = super.halfWidthFloor(tally);
    for (int row = 0; row < rows.size(); row++) {
      floor = Math.max(floor, tally.mean(DOUBT * rows.size() + row));
    }
    return floor;
  }

  private final class Evaluator extends AgentEvaluator {
    private final int choices = mdp().choiceCount();
    private final Policies policies = policyBatch().policies();
    private final Ranker ranker =
        policies
            .optimalRanker()
            .orElseGet(() -> Solvers.ranker(policyBatch().optimal(), source().exact()));
    private final long[] sure = new long[choices];
    private final long[] possible = new long[choices];
    private final OptimalCounts counts = new OptimalCounts(choices);
    private final ChoiceSums chosen = new ChoiceSums(policies);
    private final double[] byChoice = new double[KINDS * choices];

    Evaluator() {
      super(source(), plan(), agent, null);
    }

    @Override
    protected void inspect(long firstSample, int lanes) {
      if (!policies.needsValues()) {
        policyBatch().optimal().solve(lanes);
      }
      ranker.rank(firstSample, lanes, sure, possible);
    }

    @Override
    public void add(int fromLane, int toLane) {
      super.add(fromLane, toLane);
      counts.add(sure, possible, fromLane, toLane);
      chosen.add(fromLane, toLane);
    }

    @Override
    void write(double[] target) {
      counts.drainTo(byChoice);
      for (int choice = 0; choice < choices; choice++) {
        byChoice[NEXT_POWER * choices + choice] = mdp().expectation(choice, powerSums);
      }
      chosen.drainTo(byChoice, CHOSEN * choices, DOUBT * choices);
      rows.means(byChoice, choices, target);
    }
  }
}
