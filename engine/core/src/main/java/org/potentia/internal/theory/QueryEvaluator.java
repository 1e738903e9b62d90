package org.potentia.internal.theory;

import static org.potentia.model.BadInputException.require;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.table.Table;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.Query;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Sampling;

/** Answers a query of {@code options} on one model. */
public record QueryEvaluator(Query query, Subject subject, int threads, Monitor monitor) {
  private static final List<String> PROBABILITY_COLUMNS =
      List.of("set", "rule", "gamma", "probability", "probability_se", "low", "high", "samples");

  public Options options() {
    Options all = environment(query.start()).options(query.start());
    String action = query.action();
    return action == null ? all : all.after(action);
  }

  public Table choiceProbability(List<Settings> discounts) {
    String state = query.start();
    Environment environment = environment(state);
    Options options = environment.options(state);
    require(
        query.set().isEmpty() != (query.action() == null),
        "say what may be chosen, with either --set or --action");
    discounts.getFirst().requireNoStateOptions("to options; drop it");
    discounts.getFirst().rewards().on(subject.model()).notes().forEach(monitor::note);
    List<String> terms = query.action() == null ? query.set() : List.of("action:" + query.action());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Settings settings : discounts) {
      Menu set = Selection.of(subject.model(), options, query.isAmongRsds(settings), terms);
      Difference result =
          Comparison.ofSets(environment, state, set, set.without(set), query.decisionRule())
              .measures()
              .getFirst()
              .difference(new Sampling(settings, threads, monitor));
      Interval chance = result.first();
      rows.add(
          Table.row(
              String.join(",", set.labels()),
              query.decisionRule().toString(),
              set.recurrent() ? null : settings.gamma(),
              chance.mean(),
              ResultRows.cell(chance.standardError()),
              chance.low(),
              chance.high(),
              result.samples()));
    }
    return new Table(PROBABILITY_COLUMNS, rows);
  }

  private Environment environment(String... starts) {
    return Environment.of(subject, query.beliefs(), List.of(starts));
  }
}
