package org.potentia.reward;

import java.util.List;
import org.potentia.model.Model;

/** Reward vectors in memory. */
record RewardArray(NumberRows rows) implements Rewards {
  @Override
  public RewardSampler on(Model model) {
    List<Long> shape = List.of(rows.height(), rows.width());
    return ListedSampler.ofArray("rewards", shape, rows.height(), rows::read, model, () -> {});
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
