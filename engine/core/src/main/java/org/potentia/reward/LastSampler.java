package org.potentia.reward;

import java.io.Serializable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Model;

/**
 * Keeps the last model's sampler, since each discount of a run asks for it again. It is no part of
 * its owner's value, so all are equal, and its serial form is empty.
 */
final class LastSampler implements Serializable {
  private transient @Nullable Model model;
  private transient @Nullable RewardSampler sampler;

  synchronized RewardSampler on(Model target, Supplier<RewardSampler> maker) {
    if (sampler == null || !target.equals(model)) {
      sampler = maker.get();
      model = target;
    }
    return sampler;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LastSampler;
  }

  @Override
  public int hashCode() {
    return 0;
  }
}
