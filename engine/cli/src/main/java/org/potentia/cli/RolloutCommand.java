package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.Power;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.internal.report.Replay;
import org.potentia.internal.run.OptionTable;
import org.potentia.model.BadInputException;
import org.potentia.report.Report;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rollout",
    description =
        "Shows optimal play for one reward sample. Two agents play if the model is joint, or if an option of theirs is given.",
    footer = {
      "",
      "Examples:",
      "  potentia rollout datasets/rooms.txt --sample 3 --start 8,8 --animation a.gif",
      "  potentia rollout grid:3x3 --correlation 0.5 --start 0,0 --start-a 2,2"
    })
final class RolloutCommand implements Callable<Integer> {
  @Mixin private final ModelOptions modelOptions = new ModelOptions();

  @Option(
      names = "--gamma",
      paramLabel = "G",
      description = "The discount, in [0, 1]. Default 0.9.")
  private double gamma = Settings.DEFAULT.gamma();

  @Mixin private final TableOptions rewards = new TableOptions(OptionTable.REWARDS);

  @Option(
      names = "--sample",
      paramLabel = "I",
      description = "Which reward function, numbered as in rewards.npy. Default 0.")
  private long sample;

  @Option(
      names = "--start",
      paramLabel = "STATE",
      description = "Where the agent, or H, starts; a cell may be given as 2,3. Default the first.")
  private @Nullable String start;

  @Option(
      names = "--start-a",
      paramLabel = "STATE",
      description = "Where A starts. Default the last.")
  private @Nullable String startA;

  @Option(names = "--steps", paramLabel = "N", description = "Default 20.")
  private int steps = 20;

  @Option(
      names = "--play-seed",
      paramLabel = "S",
      description = "Decides chance moves and ties, and leaves the rewards as they are. Default 0.")
  private long playSeed;

  @Option(
      names = "--animation",
      paramLabel = "FILE",
      description = "Also write a .gif, or an .html page with a slider over the steps.")
  private @Nullable Path animation;

  @Option(names = "--overwrite", description = "Replace the animation if it exists.")
  private boolean overwrite;

  @Mixin private final TableOptions pair = new TableOptions(OptionTable.PAIR);
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Settings settings = rewards.arguments().settings().getFirst().withGamma(gamma);
    Permission permission = output.permission("--animation", overwrite);
    if (animation != null) {
      Replay.check(animation, steps, permission);
    }
    Power power = modelOptions.open(output);
    List<? extends Recipe> recipes =
        pair.isGiven() ? pair.arguments().pairs(List.of(settings)) : List.of(Recipe.of(settings));
    BadInputException.require(recipes.size() == 1, "a rollout has one --correlation; give one");
    Rollout rollout =
        power.rollout(
            recipes.getFirst(), new Rollout.Setup(sample, start, startA, steps, playSeed));
    if (animation != null) {
      Report.animate(rollout, modelOptions.source(), animation, permission);
    }
    output.print(rollout.table());
    return 0;
  }
}
