package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.potentia.estimate.Job;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.estimate.Team;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "estimate",
    description = "Estimates each state's POWER, or each action's optimality probability.",
    footer = "%nExample: potentia estimate grid:64x64 --gamma 0.99 --samples 1e6")
final class EstimateCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final EstimateOptions options = new EstimateOptions();
  @Mixin private final BeliefOptions beliefs = new BeliefOptions();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    List<Settings> settings = options.settings();
    var subject = new Subject(model.read(output));
    List<Recipe> recipes = settings.stream().map(s -> beliefs.recipe(subject.model(), s)).toList();
    options.noteKernel(output);
    List<Table> tables = new ArrayList<>();
    for (Recipe recipe : recipes) {
      Job job = recipe.prepare(subject);
      try (var progress = new ProgressDisplay(output.err(), "gamma " + recipe.settings().gamma());
          var team = new Team(job, options.threads(), progress)) {
        tables.add(job.table(team.complete(recipe.settings())));
      }
    }
    new ResultPrinter(output).print(Table.concat(tables));
    return 0;
  }
}
