package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Scheduler;
import org.potentia.model.BadInputException;
import org.potentia.run.Cluster;
import org.potentia.run.Workforce;
import org.potentia.store.Status;
import org.potentia.sweep.Sweep;
import org.potentia.sweep.SweepFile;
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

  @Option(
      names = "--spark",
      paramLabel = "MASTER",
      description = "Solve on Apache Spark, such as local[2], spark://host:7077 or yarn.")
  private @Nullable String spark;

  @Option(names = "--dry-run", description = "Only check and list the jobs, with time and memory.")
  private boolean dryRun;

  @Option(names = "--overwrite", description = "Replace other results in DIR.")
  private boolean overwrite;

  @Mixin private final SessionOptions sessions = new SessionOptions();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    var interpreter = new OptionInterpreter(SweepFile.read(file));
    var sweep = new Sweep(interpreter.file(), interpreter);
    Workforce local =
        Workforce.local(threads == null ? interpreter.threads() : Scheduler.checkThreads(threads));
    new EstimateOptions().noteKernel(output);
    return dryRun ? forecast(sweep, local) : run(sweep, spark == null ? local : cluster(spark));
  }

  private int forecast(Sweep sweep, Workforce workforce) throws IOException {
    Table jobs = sessions.attend(workforce, output, session -> sweep.forecast(out, session));
    output.print(jobs);
    int count = jobs.rows().size();
    double seconds = IntStream.range(0, count).mapToDouble(i -> jobs.number(i, "seconds")).sum();
    output.note(
        "about "
            + ProgressDisplay.duration(seconds)
            + " in all, at --threads "
            + workforce.threads());
    return 0;
  }

  private int run(Sweep sweep, Workforce workforce) throws IOException {
    Path folder = out;
    if (folder == null) {
      throw new BadInputException("a sweep needs a folder for its results; add --out DIR");
    }
    Status status;
    try (workforce) {
      status = sessions.attend(workforce, output, session -> sweep.run(folder, overwrite, session));
    }
    output.print(StatusCommand.table(folder, status, false));
    return status.failures().isEmpty() ? 0 : 1;
  }

  private static Workforce cluster(String master) {
    return ServiceLoader.load(Cluster.class)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--spark needs potentia-spark.jar and Spark on the class path; start it with"
                        + " scripts/potentia or spark-submit, as docs/sweeps.md shows"))
        .workforce(master);
  }
}
