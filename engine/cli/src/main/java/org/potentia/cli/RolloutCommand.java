package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.report.Replay;
import org.potentia.internal.run.OptionTable;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rollout",
    description =
        "Shows play for one reward sample. Two agents play if the model is joint, or if an option of theirs is given.",
    footer = {
      "",
      "Examples:",
      "  potentia rollout datasets/rooms.txt --sample 3 --start 8,8 --animation a.gif",
      "  potentia rollout grid:3x3 --correlation 0.5 --start 0,0 --start-a 2,2"
    })
final class RolloutCommand implements Callable<Integer> {
  @Mixin private final ModelOptions modelOptions = new ModelOptions();

  @Mixin private final TableOptions play = new TableOptions(OptionTable.ROLLOUT);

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
    var options = new HashMap<>(play.values());
    if (pair.isGiven()) {
      options.putAll(pair.values());
    }
    Permission permission = output.permission("--animation", overwrite);
    if (animation != null) {
      Replay.check(animation, play.arguments().get(OptionTable.STEPS), permission);
    }
    Rollout rollout = modelOptions.open(output).rollout(options);
    if (animation != null) {
      options.putAll(modelOptions.values());
      new Replay(rollout, modelOptions.source(), options).write(animation);
    }
    output.print(rollout.table());
    return 0;
  }
}
