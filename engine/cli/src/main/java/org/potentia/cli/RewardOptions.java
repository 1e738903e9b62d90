package org.potentia.cli;

import org.potentia.estimate.Settings;
import org.potentia.reward.Rewards;
import picocli.CommandLine.Option;

/** The options that decide the numbered sequence of reward functions. */
final class RewardOptions {
  @Option(
      names = "--rewards",
      paramLabel = "SPEC",
      description =
          "Such as 'beta(2,5)' or 'uniform;pit=uniform(-1,0)', or a file of reward vectors."
              + " Default uniform.")
  private String rewards = "uniform";

  @Option(
      names = "--sampling",
      paramLabel = "MODE",
      description = "iid, stratified or auto (default).")
  private Settings.Sampling sampling = Settings.Sampling.AUTO;

  @Option(names = "--seed", paramLabel = "S", description = "Default 0.")
  private long seed;

  /** The default settings, but for these. */
  Settings settings() {
    return Settings.DEFAULT
        .withRewards(Rewards.parse(rewards))
        .withSampling(sampling)
        .withSeed(seed);
  }
}
