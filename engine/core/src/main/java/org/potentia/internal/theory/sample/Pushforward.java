package org.potentia.internal.theory.sample;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.model.Picks;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;

/**
 * The distribution of φr, for r drawn from another distribution. The permutation φ is some swaps of
 * states, made one after another. Each sample is the other's sample with its rewards moved. No spec
 * can say this, so its string form is only a description.
 *
 * @param rewards the distribution before the swaps
 * @param swaps pairs of states' names, such as a certificate's
 */
public record Pushforward(Rewards rewards, List<List<String>> swaps) implements Rewards {
  @Override
  public RewardSampler on(Model model) {
    Mdp mdp = model.mdp();
    int[] image = IntStream.range(0, mdp.stateCount()).toArray();
    // Swapping entries composes on the right, so the last swap goes in first.
    swaps
        .reversed()
        .forEach(
            pair ->
                IntArrays.swap(
                    image, Picks.one(model, pair.get(0)), Picks.one(model, pair.get(1))));
    return rewards.on(model).permuted(image);
  }

  @Override
  public List<Path> files() {
    return rewards.files();
  }

  @Override
  public String fingerprint() {
    return rewards.fingerprint() + swaps;
  }

  @Override
  public String toString() {
    return rewards + " after swapping " + swaps;
  }
}
