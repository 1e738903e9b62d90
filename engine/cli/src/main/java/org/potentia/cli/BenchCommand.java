package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.estimate.SolverBench;
import org.potentia.estimate.Subject;
import org.potentia.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.solver.Solver;
import org.potentia.solver.Solvers;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bench",
    description = "Compares the solvers' speed and error on the same reward samples.",
    footer = "%nExample: potentia bench grid:64x64 --slip 0.2 --gamma 0.99 --threads 1")
final class BenchCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final EstimateOptions options = new EstimateOptions();

  @Option(names = "--seconds", paramLabel = "T", description = "For each solver. Default 2.")
  private double seconds = 2;

  @Option(names = "--out", paramLabel = "DIR", description = "Also write bench.csv there.")
  private @Nullable Path folder;

  @Option(names = "--overwrite", description = "With --out: replace an earlier bench.csv.")
  private boolean overwrite;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    if (!(seconds > 0 && seconds < Double.POSITIVE_INFINITY)) {
      throw new BadInputException("--seconds " + seconds + ": give a number above 0");
    }
    Path file = folder == null ? null : folder.resolve("bench.csv");
    if (file != null && Files.exists(file) && !overwrite) {
      throw new BadInputException(file + " exists; choose another --out, or add --overwrite");
    }
    List<Settings> discounts = options.settings();
    Model read = model.read(output);
    if (read.pomdp() != null) {
      output.note("the solvers are compared on the underlying MDP, without its observations");
    }
    options.noteKernel(output);
    Table table = compare(new Subject(read), discounts);
    output.print(table);
    if (folder != null && file != null) {
      Files.createDirectories(folder);
      TextFiles.write(file, out -> TableFormat.CSV.write(table, out));
    }
    return 0;
  }

  private Table compare(Subject subject, List<Settings> discounts) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Settings settings : discounts) {
      var bench = new SolverBench(subject, settings);
      Solver asked = settings.solver();
      Stream<Solver> variants =
          asked.equals(Solvers.AUTO) ? Solvers.variants().stream() : Stream.of(asked);
      for (Solver solver : Stream.concat(variants, Stream.of(Solvers.AUTO)).toList()) {
        rows.add(bench.trial(solver, seconds, options.threads()));
      }
    }
    return new Table(SolverBench.COLUMNS, rows);
  }
}
