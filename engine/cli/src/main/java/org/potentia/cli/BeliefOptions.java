package org.potentia.cli;

import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefSettings;
import picocli.CommandLine.Option;

/** What a command mixes in to say how a model's observations are treated. */
final class BeliefOptions {
  @Option(
      names = "--belief",
      paramLabel = "BELIEF",
      description = "POMDPs: adds the row [belief], for one such as 'a:0.5,b:0.5' or uniform.")
  private @Nullable String belief;

  @Option(
      names = "--only",
      paramLabel = "ROW",
      description = "POMDPs: keep only the row of start or of belief.")
  private BeliefSettings.@Nullable Only only;

  @Option(
      names = "--max-beliefs",
      paramLabel = "N",
      description = "POMDPs: the most beliefs to keep. More give tighter bounds, and take longer.")
  private @Nullable Integer budget;

  @Option(names = "--fully-observed", description = "POMDPs: solve the underlying MDP instead.")
  private boolean fullyObserved;

  BeliefSettings settings() {
    return new BeliefSettings(belief, only, budget, false, fullyObserved);
  }
}
