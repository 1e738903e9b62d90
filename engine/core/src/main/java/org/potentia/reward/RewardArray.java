package org.potentia.reward;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Reward vectors in memory, one after another. They are a copy, because the error bound and the
 * fingerprint would not survive a change to them.
 */
final class RewardArray implements Rewards {
  private final double[] rewards;
  private final int states;

  RewardArray(DoubleBuffer rows, int states) {
    int size = rows.remaining();
    BadInputException.require(
        states > 0 && size % states == 0,
        "rewards: %s numbers do not make rows of %s; give samples x states"
            .formatted(size, states));
    BadInputException.require(
        Limits.fits((double) Double.BYTES * size),
        "rewards: the array does not fit the heap; give it as a .npy file, which stays on disk");
    this.states = states;
    this.rewards = new double[size];
    rows.get(rows.position(), rewards);
  }

  @Override
  public RewardSampler on(Model model) {
    long rows = rewards.length / states;
    ListedSampler.Vectors vectors =
        (row, into) -> System.arraycopy(rewards, (int) row * states, into, 0, states);
    return ListedSampler.ofArray(
        "rewards", List.of(rows, (long) states), rows, vectors, model, () -> {});
  }

  @Override
  public String fingerprint() {
    return "sha256:" + new ContentHash().add(states).add(rewards).hex();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RewardArray that
        && states == that.states
        && Arrays.equals(rewards, that.rewards);
  }

  @Override
  public int hashCode() {
    return 31 * rewards.length + states;
  }

  @Override
  public String toString() {
    return "an array of " + rewards.length / states + " x " + states;
  }
}
