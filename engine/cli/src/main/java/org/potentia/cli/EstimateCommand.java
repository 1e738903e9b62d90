package org.potentia.cli;

import java.util.List;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "estimate",
    description = "Estimates each state's POWER, or each action's optimality probability.",
    footer = "%nExample: potentia estimate grid:64x64 --gamma 0.99 --samples 1e6")
final class EstimateCommand extends EstimatingCommand {
  @Mixin private final BeliefOptions beliefs = new BeliefOptions();

  @Option(
      names = "--value-of-seeing",
      description = "POMDPs: add POWER fully observed, on the same samples, and the difference.")
  private boolean valueOfSeeing;

  @Override
  List<Recipe> recipes(Model subject, List<Settings> settings) {
    BeliefSettings asked =
        valueOfSeeing ? beliefs.settings().withValueOfSeeing() : beliefs.settings();
    return settings.stream().map(each -> asked.recipe(subject, each)).toList();
  }
}
