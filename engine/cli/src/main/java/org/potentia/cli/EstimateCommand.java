package org.potentia.cli;

import java.util.List;
import java.util.Map;
import org.potentia.Power;
import org.potentia.internal.run.OptionTable;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "estimate",
    description = "Estimates POWER, which actions are optimal, where agents go, or their impact.",
    footer = "%nExample: potentia estimate grid:64x64 --gamma 0.99 --samples 1e6")
final class EstimateCommand extends EstimatingCommand {
  @Mixin private final TableOptions beliefs = new TableOptions(OptionTable.ONE_AGENT);

  EstimateCommand() {
    super(List.of());
  }

  @Override
  Table run(Power power, Map<String, Object> options) {
    options.putAll(beliefs.values());
    return power.estimate(options);
  }
}
