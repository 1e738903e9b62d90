package org.potentia.reward;

import java.io.Serializable;
import org.potentia.model.Model;

/** A distribution of reward functions, apart from any model. Its string form is its spec. */
public interface Rewards extends Serializable {
  /** Reads a spec such as {@code uniform(0,1)} or {@code bernoulli(0.5)}. */
  static Rewards parse(String spec) {
    return Independent.parse(spec);
  }

  /** Applies the distribution to a model's states. */
  RewardSampler on(Model model);
}
