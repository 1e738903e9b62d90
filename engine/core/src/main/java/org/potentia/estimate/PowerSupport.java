package org.potentia.estimate;

import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.PowerSums;
import org.potentia.reward.RewardSampler;

/**
 * The least and the greatest that a sample can give for each quantity of a {@link PowerEvaluator}.
 * POWER and value rise with every reward, so they are those of the extreme reward functions.
 */
final class PowerSupport {
  private final double[] least;
  private final double[] most;

  PowerSupport(RewardSampler sampler, Plan plan, RowGroups rows) {
    double[] lows = new double[plan.problem().mdp().stateCount()];
    double[] highs = lows.clone();
    sampler.support(lows, highs);
    Batch batch = plan.newBatch();
    least = solve(batch, lows, -1, rows);
    most = solve(batch, highs, 1, rows);
  }

  double least(int quantity) {
    return least[quantity];
  }

  double most(int quantity) {
    return most[quantity];
  }

  /** The quantities, each moved to one side by the solver's bound. */
  private static double[] solve(Batch batch, double[] rewards, int side, RowGroups rows) {
    int[] stateOfRow = batch.problem().structure().stateOfRow();
    for (int row = 0; row < stateOfRow.length; row++) {
      for (int lane = 0; lane < batch.plan().width(); lane++) {
        batch.rewards().set(row, lane, rewards[stateOfRow[row]]);
      }
    }
    double bound = batch.solve(1);
    var sums = new PowerSums(batch);
    double[] quantities = new double[2 * rewards.length];
    sums.add(0, 1);
    sums.drainTo(quantities);
    for (int quantity = 0; quantity < quantities.length; quantity++) {
      quantities[quantity] += side * bound;
    }
    double[] pooled = new double[2 * rows.size()];
    rows.means(quantities, rewards.length, pooled);
    return pooled;
  }
}
