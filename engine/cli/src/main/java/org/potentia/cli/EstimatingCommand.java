package org.potentia.cli;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.run.Estimation;
import org.potentia.run.Workforce;
import org.potentia.store.Destination;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A command that runs recipes on a model, with progress, {@code --out} and resuming. A sweep can
 * vary any of its options.
 */
abstract class EstimatingCommand implements Callable<Integer> {
  @Mixin final ModelOptions model = new ModelOptions();
  @Mixin final EstimateOptions options = new EstimateOptions();
  @Mixin private final OutOptions out = new OutOptions();

  @Option(
      names = "--save-samples",
      description = "With --out: also write every sample, as rewards.npy and power.npy.")
  private boolean saveSamples;

  @Mixin private final SessionOptions sessions = new SessionOptions();
  @Mixin final Output output = new Output();

  private @Nullable Path storedTable;

  /** What to estimate, given the settings of each discount. Their tables must share columns. */
  abstract List<Recipe> recipes(Model subject, List<Settings> settings);

  /** Shows the results. */
  void print(Table table) throws IOException {
    if (storedTable != null && output.format() == TableFormat.CSV) {
      // Copying a large table is far quicker than spelling its numbers again.
      try (Reader text = Files.newBufferedReader(storedTable)) {
        text.transferTo(output.out());
      }
    } else {
      new ResultPrinter(output).print(table);
    }
  }

  @Override
  public final Integer call() throws IOException {
    List<Settings> settings = options.settings();
    Optional<Destination> destination = out.destination(model);
    if (saveSamples && destination.isEmpty()) {
      throw new BadInputException("--save-samples needs a folder; add --out DIR");
    }
    Workforce workforce = Workforce.local(options.threads());
    Model subject = model.read(output);
    var estimation = new Estimation(subject, recipes(subject, settings));
    options.noteKernel(output);
    Table table =
        sessions.attend(
            workforce,
            output,
            session ->
                destination.isEmpty()
                    ? estimation.run(session)
                    : estimation.run(session, destination.get(), saveSamples));
    storedTable = destination.map(to -> StoredRun.open(to.folder()).tableFile()).orElse(null);
    print(table);
    new ResultPrinter(output).drawMap(table, subject);
    return 0;
  }
}
