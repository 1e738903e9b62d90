package org.potentia.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.table.Table;

/** Each state's occupancy: (1-γ) Σ γ^t P(s_t = state), or at γ = 1 its long-run share of time. */
final class VisitsJob extends PlayJob {
  private final RowGroups rows;

  VisitsJob(Subject subject, Settings settings, RewardSource source, Plan plan, RowGroups rows) {
    super(subject, settings, source, plan);
    this.rows = rows;
  }

  @Override
  int probabilities() {
    return rows.size();
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    return rows.table(
        ResultRows.playColumns("state", List.of("occupancy")),
        row -> ResultRows.play(rows.state(row), gamma(), List.of(probability(means, row)), tally));
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new Evaluator() {
      private final List<Distribution> byLane =
          Stream.generate(Distribution::new).limit(width()).toList();
      private final double[] byState = new double[mdp().stateCount()];
      private double remainder;

      @Override
      double follow(int lane) {
        play.occupancy(gamma(), state -> state, byLane.get(lane));
        return byLane.get(lane).error();
      }

      @Override
      public void add(int fromLane, int toLane) {
        for (int lane = fromLane; lane < toLane; lane++) {
          Distribution visits = byLane.get(lane);
          for (int entry = 0; entry < visits.size(); entry++) {
            byState[visits.state(entry)] += visits.mass(entry);
          }
          remainder += visits.remainder();
        }
      }

      @Override
      public void drainTo(double[] sums) {
        rows.sum(byState, 0, sums, 0);
        for (int row = 0; row < rows.size(); row++) {
          sums[rows.size() + row] = sums[row] + remainder;
        }
        Arrays.fill(byState, 0);
        remainder = 0;
      }
    };
  }
}
