package org.potentia.internal.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.potentia.estimate.Settings;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.model.Model;
import org.potentia.table.Table;

/** Each state's occupancy: (1-γ) Σ γ^t P(s_t = state), or at γ = 1 its long-run share of time. */
final class VisitsJob extends PlayJob {
  private final RowGroups rows;
  private final int states;

  VisitsJob(Model model, PlayedModel played, Settings settings, RewardSource source, Plan plan) {
    super(played, settings, source, plan);
    rows = RowGroups.ofStates(model, settings.by(), settings.where());
    states = model.mdp().stateCount();
  }

  @Override
  int probabilities() {
    return rows.size();
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    return rows.table(
        ResultRows.estimatesColumns(List.of("state"), List.of("occupancy")),
        row ->
            ResultRows.estimates(
                List.of(rows.state(row)),
                gamma(),
                List.of(probability(means, row)),
                tally.errorBound(),
                tally.samples()));
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new Evaluator() {
      private final List<Distribution> byLane =
          Stream.generate(Distribution::new).limit(width()).toList();
      private final double[] byState = new double[states];
      private final IntToLongFunction kinds = played.place()::applyAsInt;
      private double remainder;

      @Override
      double follow(int lane) {
        play.occupancy(gamma(), kinds, byLane.get(lane));
        return byLane.get(lane).error();
      }

      @Override
      public void add(int fromLane, int toLane) {
        for (int lane = fromLane; lane < toLane; lane++) {
          Distribution visits = byLane.get(lane);
          for (int entry = 0; entry < visits.size(); entry++) {
            byState[played.place().applyAsInt(visits.state(entry))] += visits.mass(entry);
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
