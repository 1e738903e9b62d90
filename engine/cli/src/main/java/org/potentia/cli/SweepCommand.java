package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.internal.run.OptionTable;
import org.potentia.store.Status;
import org.potentia.sweep.Sweep;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sweep",
    description = "Runs every combination in a YAML file into one table. Run it again to resume.",
    footer = "%nExample: potentia sweep datasets/sweep.yaml --out runs/sample")
final class SweepCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      description = "Keys are model and the options of estimate or pair; lists are crossed.")
  private Path file = Path.of("");

  @Option(names = "--out", paramLabel = "DIR", description = "For results.csv and checkpoints.")
  private @Nullable Path out;

  @Option(names = "--threads", paramLabel = "T", description = "Default all. Results are the same.")
  private @Nullable Integer threads;

  @Mixin private final TableOptions spark = new TableOptions(List.of(OptionTable.SPARK));

  @Option(names = "--dry-run", description = "Only check and list the jobs, with time and memory.")
  private boolean dryRun;

  @Option(names = "--overwrite", description = "Replace other results in DIR.")
  private boolean overwrite;

  @Mixin
  private final TableOptions checkpoints =
      new TableOptions(List.of(OptionTable.CHECKPOINT_SECONDS));

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Sweep sweep = Sweep.read(file);
    Map<String, @Nullable Object> options = new HashMap<>(checkpoints.values());
    int count = threads == null ? sweep.threads() : threads;
    options.put("threads", count);
    options.put("out", out);
    options.put("overwrite", overwrite);
    options.putAll(spark.values());
    if (dryRun) {
      Table jobs = monitored(monitor -> sweep.forecast(options, monitor));
      output.print(jobs);
      String time = ProgressDisplay.duration(DoubleStream.of(jobs.numbers("seconds")).sum());
      output.note("about " + time + " in all, at --threads " + count);
      return 0;
    }
    Status status = monitored(monitor -> sweep.run(options, monitor));
    output.print(StatusCommand.table(Objects.requireNonNull(out), status, false));
    return status.failures().isEmpty() ? 0 : 1;
  }

  private <T> T monitored(Function<Monitor, T> work) {
    try (var monitor = new ConsoleMonitor(output)) {
      return work.apply(monitor);
    }
  }
}
