package org.potentia.internal.theory;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.theory.Query;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.vote.DecisionRule;

/**
 * Says why a comparison needs its options listed, and what can be asked of a model that has too
 * many.
 *
 * @param onBeliefs whether the agent acts on beliefs
 */
record Alternatives(CompareRecipe recipe, boolean onBeliefs) {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=,+-]+");

  BadInputException explain(PastLimitException limit) {
    return new BadInputException(
        limit.excess()
            + ", which is past the limit for listing options. "
            + reason()
            + nearestCommand(),
        limit);
  }

  private String reason() {
    Query query = recipe.query();
    DecisionRule rule = query.decisionRule();
    if (!query.set().isEmpty()) {
      return "A --set names listed options; --action needs no list";
    }
    if (query.avoid() != null && onBeliefs) {
      return "Where the agent acts on beliefs, --avoid needs the list; --action does not";
    }
    if (rule.equals(DecisionRule.OPTIMAL) || rule.equals(DecisionRule.OPTIMAL_SHARE)) {
      return "These rewards can tie options, and only the list tells which are best; independent continuous ones, such as uniform, need none";
    }
    if (rule.equals(DecisionRule.ANTI_OPTIMAL)) {
      return "Without the list, anti-optimal needs symmetric --rewards, and --avoid continuous ones, such as uniform";
    }
    return "--rule " + rule + " weighs every listed option; --rule optimal does not";
  }

  /** None asks just the same, so this says how it differs. Only {@code compare} swaps rewards. */
  private String nearestCommand() {
    Query query = recipe.query();
    String rule = query.decisionRule().toString();
    if (onBeliefs || !query.set().isEmpty() || !query.swaps().isEmpty()) {
      return "";
    }
    if (query.avoid() != null) {
      return ". For the share of time that an optimal agent spends there in the long run, splitting ties evenly, read long_run from: "
          + estimate(
              1,
              "--table",
              "events",
              "--start",
              query.start(),
              "--event",
              "there:" + query.avoid());
    }
    double gamma = recipe.settings().gamma();
    if (!rule.startsWith("boltzmann") || query.recurrent() || gamma == 0 || gamma == 1) {
      return "";
    }
    return ". For the %s agent that picks an action at each step, and not a whole policy, read choice_probability from: "
            .formatted(rule)
        + estimate(gamma, "--table", "actions", "--where", query.start(), "--agent", rule);
  }

  private String estimate(double gamma, String... options) {
    String rewards = recipe.settings().rewards().toString();
    var words = new ArrayList<>(List.of("potentia", "estimate"));
    words.addAll(recipe.model());
    if (recipe.query().beliefs().fullyObserved()) {
      words.add("--fully-observed");
    }
    words.addAll(List.of("--gamma", Double.toString(gamma)));
    words.addAll(List.of("--rewards", rewards.length() > Messages.LONGEST_ECHO ? "SPEC" : rewards));
    words.addAll(List.of(options));
    return words.stream().map(Alternatives::forShell).collect(Collectors.joining(" "));
  }

  private static String forShell(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
