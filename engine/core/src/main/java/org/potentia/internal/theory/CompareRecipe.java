package org.potentia.internal.theory;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.theory.sample.Pushforward;
import org.potentia.model.BadInputException;
import org.potentia.theory.Query;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.vote.DecisionRule;

/**
 * A comparison at one discount.
 *
 * @param withTheorems whether its table starts with their rows, which all discounts share
 * @param model its name and options as a command line has them, for a command that a refusal names
 */
public record CompareRecipe(
    Settings settings, Query query, boolean withTheorems, List<String> model) implements Recipe {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,+-]+");

  /** A recipe for each discount; or one, where the choice is among RSDs. */
  public static List<CompareRecipe> of(Query query, List<Settings> discounts) {
    query.checkComparison(discounts);
    int count = query.isAmongRsds(discounts.getFirst()) ? 1 : discounts.size();
    return IntStream.range(0, count)
        .mapToObj(i -> new CompareRecipe(discounts.get(i), query, i == 0, List.of("MODEL")))
        .toList();
  }

  public CompareRecipe withModel(List<String> words) {
    return new CompareRecipe(settings, query, withTheorems, words);
  }

  @Override
  public Job prepare(Subject subject) {
    settings.requireNoStateOptions("to compare; drop it");
    try {
      return new ComparisonJob(
          this, subject, Question.of(query, subject, query.isAmongRsds(settings)));
    } catch (PastLimitException e) {
      throw new BadInputException(
          e.excess() + ", which is past the limit for listing options. " + remedy(), e);
    }
  }

  /** The settings, with the rewards pushed forward by any swaps. */
  Settings swapped() {
    return query.swaps().isEmpty()
        ? settings
        : settings.withRewards(new Pushforward(settings.rewards(), query.swaps()));
  }

  /** No other command asks just this, so it says how the nearest one differs. */
  private String remedy() {
    DecisionRule rule = query.decisionRule();
    String avoid = query.avoid();
    if (!query.set().isEmpty()) {
      return "A --set names listed options; --action and --avoid need no list";
    }
    if (rule.equals(DecisionRule.ANTI_OPTIMAL)) {
      return "Without the list, anti-optimal needs symmetric --rewards, and --avoid continuous ones,"
          + " such as uniform";
    }
    String why =
        rule.equals(DecisionRule.OPTIMAL) || rule.equals(DecisionRule.OPTIMAL_SHARE)
            ? "These rewards can tie options, and only the list tells which are best. "
            : "--rule " + rule + " weighs every listed option, so nothing can sample it. ";
    if (avoid != null) {
      return why
          + "For the share of time that an optimal agent spends there in the long run, splitting ties"
          + " evenly, read long_run from: "
          + estimate(1, "--table", "events", "--start", query.start(), "--event", "there:" + avoid);
    }
    double gamma = settings.gamma();
    boolean soft = rule.toString().startsWith("boltzmann") && gamma > 0 && gamma < 1;
    String agent = soft ? rule.toString() : "optimal";
    return why
        + "For the %s agent that picks an action at each step, and not a whole policy, read choice_probability from: "
            .formatted(agent)
        + estimate(gamma, "--table", "actions", "--where", query.start(), "--agent", agent);
  }

  private String estimate(double gamma, String... options) {
    var words = new ArrayList<>(List.of("potentia", "estimate"));
    words.addAll(model);
    words.addAll(List.of("--gamma", Double.toString(gamma)));
    words.addAll(List.of("--rewards", settings.rewards().toString()));
    words.addAll(List.of(options));
    return words.stream()
        .map(
            word ->
                PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
