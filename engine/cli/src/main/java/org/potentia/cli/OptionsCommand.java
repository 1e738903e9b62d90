package org.potentia.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.OptionTable;
import org.potentia.table.Table;
import org.potentia.theory.Query;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "options",
    description = {
      "Lists a state's visit distributions and recurrent state distributions, exactly.",
      "With --set or --rule, estimates the chance of choosing from a set under --rewards."
    },
    footer = {
      "",
      "Examples:",
      "  potentia options datasets/fig1.csv --state star --action left",
      "  potentia options datasets/fig1.csv --state star --set from:r_right"
    })
final class OptionsCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();

  @Mixin
  private final TableOptions options =
      new TableOptions(OptionTable.join(OptionTable.CHOICE, OptionTable.THEORY));

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Arguments arguments = options.arguments();
    List<Settings> discounts = arguments.settings();
    Query query = arguments.query();
    Power power = model.open(output);
    if (query.set().isEmpty() && !query.recurrent() && query.rule() == null) {
      new OptionsReport(power.options(query), query.action()).print(output);
      return 0;
    }
    Table table;
    try (var progress = output.display()) {
      table =
          power
              .withThreads(arguments.threads())
              .withMonitor(progress)
              .choiceProbability(query, discounts);
    }
    output.print(table);
    return 0;
  }
}
