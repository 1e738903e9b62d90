package org.potentia.belief;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.reward.RewardFeed;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Batch;
import org.potentia.solver.Plan;

/**
 * One thread's workspace for a {@link Scheme}. For a batch of samples, it brackets the expected
 * next value of each of the roots' choices, between {@link #lower} less the {@link #slack} and
 * {@link #upper} plus the slack. All are in the sampler's units.
 */
final class Bracket {
  private final Scheme scheme;
  private final LaneArray rewards;
  private final RewardFeed feed;
  private final Batch batch;
  private final MixKernel nodeRewards;
  private final Mixtures.Mixer lookahead;
  private final @Nullable ControllerSearch search;
  private LaneArray lower;
  private double slack;

  Bracket(Scheme scheme, RewardSource source, int states) {
    Plan plan = scheme.plan();
    this.scheme = scheme;
    rewards = new LaneArray(plan.type(), states, plan.width());
    feed = source.feed(rewards, IntStream.range(0, states).toArray());
    batch = plan.newBatch();
    nodeRewards = MixKernel.of(plan.type(), scheme.nodes().rewards());
    lookahead = scheme.nodes().lookahead().mixer(rewards);
    Controller controller = scheme.controller();
    search = controller == null ? null : new ControllerSearch(controller, plan, rewards);
    lower = upper();
  }

  /** Solves every lane, so that no sample's result depends on where a run ends. */
  void solve(long firstSample) {
    feed.fill(firstSample);
    nodeRewards.mix(rewards, batch.rewards());
    slack = batch.solve(width()) + scheme.otherError();
    lookahead.apply(batch.values());
    if (search != null) {
      lower = search.solve(rewards, batch.values(), scheme.accuracy());
    }
  }

  int width() {
    return rewards.width();
  }

  /** By hidden state. */
  LaneArray rewards() {
    return rewards;
  }

  /** The nodes' rewards and values. */
  Batch batch() {
    return batch;
  }

  LaneArray lower() {
    return lower;
  }

  LaneArray upper() {
    return lookahead.result();
  }

  double slack() {
    return slack;
  }

  /** The passes over the controller that all batches so far have taken together. */
  long controllerSweeps() {
    return search == null ? 0 : search.sweeps();
  }
}
