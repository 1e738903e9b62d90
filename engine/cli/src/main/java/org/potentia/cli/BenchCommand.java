package org.potentia.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.estimate.SolverBench;
import org.potentia.estimate.Subject;
import org.potentia.model.Model;
import org.potentia.store.Destination;
import org.potentia.store.RunFolder;
import org.potentia.store.Status;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Compares the solvers' speed and error on the same reward samples.",
    footer = "%nExample: potentia bench grid:64x64 --slip 0.2 --gamma 0.99 --threads 1")
final class BenchCommand implements Callable<Integer> {
  private static final String TABLE = "bench.csv";

  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final EstimateOptions options = new EstimateOptions();

  @Option(names = "--seconds", paramLabel = "T", description = "For each solver. Default 2.")
  private double seconds = 2;

  @Mixin private final OutOptions out = new OutOptions();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    SolverBench.checkSeconds(seconds);
    List<Settings> discounts = options.settings();
    Model read = model.read(output);
    if (read.pomdp() != null) {
      output.note("the solvers are compared on the underlying MDP, without its observations");
    }
    options.noteKernel(output);
    var subject = new Subject(read);
    Destination destination = out.destination(model).orElse(null);
    // Timings never repeat, so none may be replaced unasked.
    try (RunFolder folder =
        destination == null
            ? null
            : destination.open(subject, List.of(destination.folder().resolve(TABLE)), _ -> false)) {
      Table table = Power.of(read).withThreads(options.threads()).bench(discounts, seconds);
      output.print(table);
      if (destination != null && folder != null) {
        destination.store(
            folder, subject, TABLE, table, Map.of(), RunFolder.Displace.REST, output::note);
        folder.writeStatus(Status.finished());
      }
    }
    return 0;
  }
}
