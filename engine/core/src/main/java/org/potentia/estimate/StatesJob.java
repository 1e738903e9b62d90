package org.potentia.estimate;

import java.util.List;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Plan;
import org.potentia.table.Table;

/** POWER and average optimal value, by state. */
final class StatesJob extends PlannedJob {
  StatesJob(RewardSource source, Plan plan) {
    super(source, plan);
  }

  @Override
  public int quantities() {
    return 2 * mdp().stateCount();
  }

  @Override
  public Meter newMeter() {
    return new PowerMeter(source(), plan());
  }

  @Override
  public Table table(Tally tally) {
    List<String> names = mdp().stateNames();
    var means = new Means(tally, source());
    return Table.lazy(
        ResultRows.STATE_COLUMNS,
        names.size(),
        state ->
            ResultRows.state(
                names.get(state),
                gamma(),
                power(means, state),
                means.ofRewards(names.size() + state),
                halfWidthFloor(tally),
                tally.samples()));
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(mdp().stateCount(), state -> power(means, state));
  }

  private Interval power(Means means, int state) {
    return means.ofRewards(state).widened(halfWidthFloor(means.tally()));
  }
}
