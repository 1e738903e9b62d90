package org.potentia.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.potentia.internal.estimate.SolverBench;
import org.potentia.internal.run.OptionTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Compares the solvers' speed and error on the same reward samples.",
    footer = "%nExample: potentia bench grid:64x64 --slip 0.2 --gamma 0.99 --threads 1")
final class BenchCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final TableOptions options = new TableOptions(OptionTable.SETTINGS);

  @Option(names = "--seconds", paramLabel = "T", description = "For each solver. Default 2.")
  private double seconds = 2;

  @Mixin
  private final TableOptions out =
      new TableOptions(List.of(OptionTable.OUT, OptionTable.OVERWRITE));

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    // A mistake here should not wait for a large model to be read.
    SolverBench.checkSeconds(seconds);
    options.arguments().checkedSettings();
    Map<String, Object> given = options.values();
    given.putAll(out.values());
    output.print(model.open(output).bench(given, seconds));
    return 0;
  }
}
