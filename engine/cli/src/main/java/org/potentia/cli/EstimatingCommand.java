package org.potentia.cli;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.potentia.Power;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionTable;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Mixin;

/** A command that hands its options to {@link Power}, and prints the table. */
abstract class EstimatingCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final TableOptions settings;
  @Mixin private final TableOptions storage = new TableOptions(OptionTable.STORAGE);
  @Mixin final Output output = new Output();

  EstimatingCommand(List<? extends Option<?, ?>> refused) {
    settings = new TableOptions(OptionTable.SETTINGS, refused);
  }

  /** Runs with the options that both commands have, and any of its own. */
  abstract Table run(Power power, Map<String, Object> options);

  /** Says more about a table that has been printed. */
  void comment(Table table) {}

  @Override
  public final Integer call() throws IOException {
    Map<String, Object> options = settings.values();
    options.putAll(storage.values());
    // A mistake here should not wait for a large model to be read.
    new Arguments(OptionTable.join(OptionTable.SETTINGS, OptionTable.STORAGE), options)
        .checkedSettings();
    Power power = Power.of(model.source(), model.values());
    Table table;
    try (var monitor = new ConsoleMonitor(output)) {
      table = run(power.withMonitor(monitor), options);
    }
    print(table);
    comment(table);
    new ResultPrinter(output).drawMap(table, power.model());
    return 0;
  }

  private void print(Table table) throws IOException {
    Optional<Path> folder = storage.arguments().given(OptionTable.OUT);
    if (folder.isPresent() && output.format() == TableFormat.CSV) {
      // Copying a large table is far quicker than spelling its numbers again.
      try (Reader text = Files.newBufferedReader(StoredRun.open(folder.get()).tableFile())) {
        text.transferTo(output.out());
      }
    } else {
      new ResultPrinter(output).print(table);
    }
  }
}
