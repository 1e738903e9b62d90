package org.potentia.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.potentia.Power;
import org.potentia.estimate.Settings;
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
    modelTransformer = TheoryOptions.WithoutTables.class,
    footer = {
      "",
      "Examples:",
      "  potentia options datasets/fig1.csv --state star --action left",
      "  potentia options datasets/fig1.csv --state star --set from:r_right"
    })
final class OptionsCommand implements Callable<Integer> {
  @Mixin private final TheoryOptions theory = new TheoryOptions();
  @Mixin private final Output output = new Output();
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final TableOptions beliefs = new TableOptions(OptionTable.BELIEFS);
  @Mixin private final EstimateOptions estimate = new EstimateOptions();

  @Override
  public Integer call() throws IOException {
    List<Settings> discounts = estimate.settings();
    Query query = theory.query(beliefs.arguments().beliefs());
    Power power = model.open(output);
    if (!theory.describesChoice()) {
      new OptionsReport(power.options(query), theory.action()).print(output);
      return 0;
    }
    Table table;
    try (var progress = output.display()) {
      table =
          power
              .withThreads(estimate.threads())
              .withMonitor(progress)
              .choiceProbability(query, discounts);
    }
    output.print(table);
    return 0;
  }
}
