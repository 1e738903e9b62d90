package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.potentia.store.Status;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = "Shows how far the run in a folder has come, and whether it is still going.",
    footer = "%nExample: potentia status runs/sample")
final class StatusCommand implements Callable<Integer> {
  private static final List<String> COLUMNS =
      List.of("folder", "state", "jobs", "done", "failed", "percent", "seconds_left", "updated");

  @Parameters(paramLabel = "DIR", description = "A folder that was given to --out.")
  private Path folder = Path.of("");

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    boolean live = StoredRun.isLive(folder);
    Status status = StoredRun.status(folder);
    output.print(table(folder, status, live));
    status.failures().forEach(output::note);
    if (!live && !status.isOver()) {
      output.note("run the same command again to resume");
    }
    return 0;
  }

  static Table table(Path folder, Status status, boolean live) {
    double share = (double) status.samples() / (double) Math.max(1, status.expectedSamples());
    return new Table(
        COLUMNS,
        List.of(
            Table.row(
                folder.toString(),
                live ? "running" : status.isOver() ? "finished" : "stopped",
                status.jobs(),
                status.finishedJobs(),
                status.failures().size(),
                (int) (100 * share),
                live && status.secondsLeft() >= 0
                    ? (Object) Math.round(status.secondsLeft())
                    : null,
                status.updated().toString())));
  }
}
