package org.potentia.reward;

import java.util.List;
import org.potentia.internal.reward.input.ListedSampler;
import org.potentia.internal.reward.input.NumberRows;
import org.potentia.model.Model;

/** Reward vectors in memory. */
record RewardArray(NumberRows rows) implements Rewards {
  @Override
  public RewardSampler on(Model model) {
    return new ListedSampler("rewards", model, rows.matrix(), List.of(), () -> {});
  }

  @Override
  public String fingerprint() {
    return rows.fingerprint();
  }

  @Override
  public String toString() {
    return rows.toString();
  }
}
