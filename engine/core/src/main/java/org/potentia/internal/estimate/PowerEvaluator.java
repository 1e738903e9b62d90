package org.potentia.internal.estimate;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.PowerSums;

/** Measures each state's POWER, and then each state's normalised value. */
public class PowerEvaluator implements BatchEvaluator {
  private final RewardSource source;
  private final int[] stateOfRow;
  private final Batch batch;
  private final RewardFeed feed;
  private final PowerSums sums;

  /** Null where the quantities are by state. */
  private final @Nullable RowGroups rows;

  private final double[] byState;

  public PowerEvaluator(RewardSource source, Plan plan) {
    this(source, plan, null);
  }

  /** Measures the means of these rows instead. */
  public PowerEvaluator(RewardSource source, Plan plan, @Nullable RowGroups rows) {
    int states = plan.problem().mdp().stateCount();
    this.rows = rows == null || rows.areAll(states) ? null : rows;
    this.byState = new double[this.rows == null ? 0 : 2 * states];
    this.source = source;
    this.stateOfRow = plan.problem().structure().stateOfRow();
    this.batch = plan.newBatch();
    this.feed = source.feed(batch.rewards(), stateOfRow);
    this.sums = new PowerSums(batch);
  }

  /** The last batch, in the sampler's units. */
  public final Batch batch() {
    return batch;
  }

  /** Called after each batch is solved: the actions table ranks its actions here. */
  protected void inspect(long firstSample, int lanes) {}

  @Override
  public double measure(long firstSample, int lanes) {
    feed.fill(firstSample);
    double bound = batch.solve(lanes);
    inspect(firstSample, lanes);
    return bound;
  }

  @Override
  public void add(int fromLane, int toLane) {
    sums.add(fromLane, toLane);
  }

  @Override
  public void drainTo(double[] target) {
    sums.drainTo(rows == null ? target : byState);
    if (rows != null) {
      rows.means(byState, stateOfRow.length, target);
    }
  }

  @Override
  public final double sweeps() {
    return batch.sweeps();
  }

  @Override
  public final void readSample(int lane, double[] rewards, double[] power) {
    double[] powers = rows == null ? power : byState;
    for (int row = 0; row < stateOfRow.length; row++) {
      // The last state of an episodic model is not the user's.
      if (stateOfRow[row] < rewards.length) {
        rewards[stateOfRow[row]] = source.reward(batch.rewards().get(row, lane));
        powers[stateOfRow[row]] = source.reward(batch.power(row, lane));
      }
    }
    if (rows != null) {
      rows.mean(byState, 0, power, 0);
    }
  }
}
