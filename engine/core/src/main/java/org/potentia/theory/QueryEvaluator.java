package org.potentia.theory;

import static org.potentia.model.BadInputException.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.theory.sample.Pushforward;
import org.potentia.model.BadInputException;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.sample.Sampling;
import org.potentia.theory.vote.DecisionRule;

/** Answers a query on one model. */
public record QueryEvaluator(Query query, Subject subject, int threads, Monitor monitor) {
  private static final List<String> PROBABILITY_COLUMNS =
      List.of("set", "rule", "gamma", "probability", "probability_se", "low", "high", "samples");

  public Options options() {
    Options all = environment(query.start()).options(query.start());
    return query.action == null ? all : all.after(query.action);
  }

  public Table choiceProbability(List<Settings> discounts) {
    String state = query.start();
    Environment environment = environment(state);
    Options options = environment.options(state);
    require(
        query.set.isEmpty() != (query.action == null),
        "say what may be chosen, with either --set or --action");
    discounts.getFirst().rewards().on(subject.model()).notes().forEach(monitor::note);
    List<String> terms = query.action == null ? query.set : List.of("action:" + query.action);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Settings settings : discounts) {
      Menu set =
          Selection.of(
              options, query.isRecurrent(settings) || Selection.needsRecurrent(terms), terms);
      Difference result =
          Comparison.ofSets(environment, state, set, set.without(set), rule())
              .measures()
              .getFirst()
              .difference(new Sampling(settings, threads, monitor));
      Interval chance = result.first();
      rows.add(
          Table.row(
              String.join(",", set.labels()),
              rule().toString(),
              set.recurrent() ? null : settings.gamma(),
              chance.mean(),
              ResultRows.cell(chance.standardError()),
              chance.low(),
              chance.high(),
              result.samples()));
    }
    return new Table(PROBABILITY_COLUMNS, rows);
  }

  public ComparisonResult compare(List<Settings> discounts) {
    query.checkComparison(discounts);
    Settings first = discounts.getFirst();
    Comparison comparison = comparison(query.start(), query.isRecurrent(first));
    Rewards rewards = swapped(first).rewards();
    rewards.on(subject.model()).notes().forEach(monitor::note);
    List<ComparisonResult.Mean> means = new ArrayList<>();
    List<ComparisonResult.Ballot> votes = new ArrayList<>();
    for (Settings settings : comparison.isRecurrent() ? List.of(first) : discounts) {
      var sampling = new Sampling(swapped(settings), threads, monitor);
      Double gamma = comparison.isRecurrent() ? null : settings.gamma();
      if (query.orbit != null) {
        require(
            !query.nextPower || comparison.measures().size() > 1,
            "--next-power needs --action, without --recurrent");
        Measure voted = comparison.measures().get(query.nextPower ? 1 : 0);
        Poll poll =
            query.orbit.equals(Query.ORBIT_OF_REWARDS)
                ? voted.voteOfRewards(query.members, query.fold, sampling)
                : voted.vote(rewardVector(query.orbit), query.fold, sampling);
        votes.add(new ComparisonResult.Ballot(voted.name(), gamma, poll));
      }
      for (Measure measure : comparison.measures()) {
        means.add(new ComparisonResult.Mean(measure.name(), gamma, measure.difference(sampling)));
      }
    }
    List<Verdict> verdicts = comparison.verdicts(new Theorems(query.searchSteps));
    return new ComparisonResult(comparison, rewards, verdicts, means, votes);
  }

  private Comparison comparison(String state, boolean amongRsds) {
    if (query.comparesStates()) {
      String other = query.versus.getFirst();
      return Comparison.ofStates(environment(state, other), state, other);
    }
    Environment environment = environment(state);
    if (query.action != null) {
      return Comparison.ofActions(
          environment, state, query.action, query.versus.getFirst(), rule(), amongRsds);
    }
    Options at = environment.options(state);
    List<String> others = query.avoid == null ? query.versus : List.of("at:" + query.avoid);
    boolean recurrent =
        amongRsds || Selection.needsRecurrent(query.set) || Selection.needsRecurrent(others);
    Menu second = Selection.of(at, recurrent, others);
    Menu first =
        query.avoid == null ? Selection.of(at, recurrent, query.set) : avoiding(at, second);
    return Comparison.ofSets(environment, state, first, second, rule());
  }

  /** The other RSDs. A note says what they are, since a gamble on the state is among them. */
  private Menu avoiding(Options at, Menu staying) {
    Menu others = at.recurrent().without(staying);
    String measured =
        ("--avoid measures how often it is best to end at '%s' with certainty (%s), against any"
                + " other long-run outcome. That is not the chance of ending there")
            .formatted(query.avoid, staying);
    Menu risky = Selection.overlapping(others, staying);
    monitor.note(
        risky.size() == 0
            ? measured
            : measured + ": " + risky + " can spend time there too, yet count as avoiding it");
    return others;
  }

  private Environment environment(String... starts) {
    return Environment.of(subject, query.beliefs, List.of(starts));
  }

  private DecisionRule rule() {
    return query.rule == null ? DecisionRule.OPTIMAL : DecisionRule.parse(query.rule);
  }

  private Settings swapped(Settings settings) {
    return query.swaps.isEmpty()
        ? settings
        : settings.withRewards(new Pushforward(settings.rewards(), query.swaps));
  }

  private static double[] rewardVector(String text) {
    try {
      return Arrays.stream(text.split(",", -1)).mapToDouble(Numbers::parse).toArray();
    } catch (BadInputException e) {
      throw e.at("--orbit");
    }
  }
}
