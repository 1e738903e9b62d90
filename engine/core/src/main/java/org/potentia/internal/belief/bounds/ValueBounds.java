package org.potentia.internal.belief.bounds;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.MixKernel;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;

/**
 * One thread's workspace for a {@link BoundPlan}. For a batch of samples, it brackets the expected
 * next value of each of the roots' choices, between {@link #lower} less the {@link #slack} and
 * {@link #upper} plus the slack. All are in the sampler's units.
 */
public final class ValueBounds {
  private final BoundPlan boundPlan;
  private final LaneArray rewards;
  private final RewardFeed feed;
  private final Batch batch;
  private final MixKernel nodeRewards;
  private final Mixtures.Mixer lookahead;
  private final @Nullable ControllerSearch search;
  private LaneArray lower;
  private double slack;

  public ValueBounds(BoundPlan boundPlan, RewardSource source, int states) {
    Plan plan = boundPlan.plan();
    this.boundPlan = boundPlan;
    rewards = new LaneArray(plan.type(), states, plan.width());
    feed = source.feed(rewards, IntStream.range(0, states).toArray());
    batch = plan.newBatch();
    nodeRewards = MixKernel.of(plan.type(), boundPlan.nodes().rewards());
    lookahead = boundPlan.nodes().lookahead().mixer(rewards);
    Controller controller = boundPlan.controller();
    search = controller == null ? null : new ControllerSearch(controller, plan, rewards);
    lower = upper();
  }

  /** Solves every lane, so that no sample's result depends on where a run ends. */
  public void solve(long firstSample) {
    feed.fill(firstSample);
    nodeRewards.mix(rewards, batch.rewards());
    slack = batch.solve(width()) + boundPlan.otherError();
    lookahead.apply(batch.values());
    if (search != null) {
      lower = search.solve(rewards, batch.values(), boundPlan.accuracy());
    }
  }

  public int width() {
    return rewards.width();
  }

  /** By hidden state. */
  public LaneArray rewards() {
    return rewards;
  }

  /** The nodes' rewards and values. */
  public Batch batch() {
    return batch;
  }

  public LaneArray lower() {
    return lower;
  }

  public LaneArray upper() {
    return lookahead.result();
  }

  public double slack() {
    return slack;
  }

  /** The passes over the controller that all batches so far have taken together. */
  long controllerSweeps() {
    return search == null ? 0 : search.sweeps();
  }
}
