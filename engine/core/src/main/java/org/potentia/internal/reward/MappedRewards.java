package org.potentia.internal.reward;

import org.jspecify.annotations.Nullable;
import org.potentia.reward.RewardSampler;

/**
 * A sampler of r = Φw. Where Φ only copies, a {@link RewardFeed} does that in the solver's lanes.
 */
public interface MappedRewards {
  /** The sampler of w, which takes the same random bits. */
  RewardSampler weights();

  /**
   * By state, the weight whose units it has; or null if Φ does more. Callers must not change it.
   */
  int @Nullable [] copiedWeights();
}
