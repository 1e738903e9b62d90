package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.ResultRows;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
import org.potentia.table.Table;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.Selection;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Sampling;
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
  private static final List<String> CHANCE_COLUMNS =
      List.of("set", "rule", "gamma", "probability", "probability_se", "low", "high", "samples");

  @Mixin private final TheoryOptions theory = new TheoryOptions();
  @Mixin private final Output output = new Output();
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final BeliefOptions beliefs = new BeliefOptions();
  @Mixin private final EstimateOptions estimate = new EstimateOptions();

  @Override
  public Integer call() throws IOException {
    List<Settings> settings = estimate.settings();
    String state = theory.state(beliefs.settings());
    Environment environment =
        Environment.of(model.read(output), beliefs.settings(), List.of(state));
    Options options = environment.options(state);
    String action = theory.action();
    if (theory.set().isEmpty() && !theory.describesChoice()) {
      new OptionsReport(action == null ? options : options.after(action), action).print(output);
      return 0;
    }
    if (theory.set().isEmpty() == (action == null)) {
      throw new BadInputException("say what may be chosen, with either --set or --action");
    }
    settings.getFirst().rewards().on(environment.model()).notes().forEach(output::note);
    List<String> terms = action == null ? theory.set() : List.of("action:" + action);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Settings each : settings) {
      Menu set =
          Selection.of(options, theory.isRecurrent(each) || Selection.needsRecurrent(terms), terms);
      rows.add(chance(environment, state, set, each));
    }
    output.print(new Table(CHANCE_COLUMNS, rows));
    return 0;
  }

  private List<@Nullable Object> chance(
      Environment environment, String state, Menu set, Settings settings) {
    try (var progress = new ProgressDisplay(output.err(), "options")) {
      Difference result =
          Comparison.ofSets(environment, state, set, set.without(set), theory.rule())
              .measures()
              .getFirst()
              .difference(new Sampling(settings, estimate.threads(), progress));
      Interval chance = result.first();
      return Table.row(
          String.join(",", set.labels()),
          theory.rule().toString(),
          set.recurrent() ? null : settings.gamma(),
          chance.mean(),
          ResultRows.cell(chance.standardError()),
          chance.low(),
          chance.high(),
          result.samples());
    }
  }
}
