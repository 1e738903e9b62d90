package org.potentia.internal.generate;

import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.sampling.CombinationSampler;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/** Sparse MDPs with no spatial structure. */
public final class RandomMdps {
  private RandomMdps() {}

  /**
   * A Garnet model: each action leads to {@code branching} distinct random states, with
   * probabilities drawn evenly from the simplex. States and actions are named by number.
   */
  public static Mdp garnet(long states, int actions, int branching, long seed) {
    if (actions < 1 || branching < 1 || branching > states) {
      throw new BadInputException(
          "states, actions and branching must be at least 1, and branching at most states");
    }
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    long choices = states * actions;
    builder.reserve(states, choices, (long) ((double) choices * branching));
    UniformRandomProvider random = new SplitMix64(seed);
    var targets = new CombinationSampler(random, (int) states, branching);
    double[] cuts = new double[branching + 1];
    cuts[branching] = 1;
    for (int s = 0; s < states; s++) {
      for (int a = 0; a < actions; a++) {
        for (int i = 1; i < branching; i++) {
          cuts[i] = random.nextDouble();
        }
        Arrays.sort(cuts);
        int choice = builder.newChoice(s, Integer.toString(a));
        int[] next = targets.sample();
        for (int i = 0; i < branching; i++) {
          builder.add(choice, next[i], cuts[i + 1] - cuts[i]);
        }
      }
    }
    return builder.build();
  }
}
