package org.potentia.cli;

import java.util.List;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "estimate",
    description = "Estimates each state's POWER, or each action's optimality probability.",
    footer = "%nExample: potentia estimate grid:64x64 --gamma 0.99 --samples 1e6")
final class EstimateCommand extends EstimatingCommand {
  @Mixin private final BeliefOptions beliefs = new BeliefOptions();

  @Override
  List<Recipe> recipes(Model subject, List<Settings> settings) {
    return settings.stream().map(each -> beliefs.recipe(subject, each)).toList();
  }
}
