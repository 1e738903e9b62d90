package org.potentia.theory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Settings.Rows;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.model.Picks;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.reward.RewardSampler;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.proof.Theorem;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Sampling;
import org.potentia.theory.vote.DecisionRule;

/** Whether a first state, action or set beats a second: by theorem, by vote, and on average. */
public final class Comparison {
  private final Sides sides;

  /** The theorems that go unchecked if the options are too many. */
  private final List<Theorem> candidates;

  private final Function<Theorems, List<Verdict>> verdicts;
  private final List<Measure> measures;

  private record Sides(Environment environment, String first, String second, boolean recurrent) {}

  private Comparison(
      Sides sides,
      List<Theorem> candidates,
      Function<Theorems, List<Verdict>> verdicts,
      Measure... measures) {
    this.sides = sides;
    this.candidates = candidates;
    this.verdicts = verdicts;
    this.measures = List.of(measures);
  }

  /**
   * Compares two states or beliefs, in POWER. A condition stands for the mean of its states, on
   * which no theorem bears.
   */
  public static Comparison ofStates(Environment environment, String first, String second) {
    RationalVector mine = environment.evenly(first);
    RationalVector theirs = environment.evenly(second);
    Sampling.Planner solver =
        environment.solving(Rows.STATES, plan -> PairedComparison.ofPower(plan, mine, theirs));
    boolean single = mine.size() == 1 && theirs.size() == 1;
    DoubleFunction<ExactComparison> listed =
        gamma -> {
          if (!single) {
            throw new PastLimitException("a side has several states");
          }
          return PowerComparison.ofStates(
              environment.options(first), environment.options(second), gamma);
        };
    return new Comparison(
        new Sides(environment, first, second, false),
        List.of(Theorem.MORE_OPTIONS, Theorem.MORE_RECURRENT),
        theorems ->
            single
                ? theorems.forStates(environment.options(first), environment.options(second))
                : List.of(),
        Measure.listed("power", environment.model(), listed).solvedBy(solver));
  }

  /**
   * Compares two actions, in the chance that a rule takes them, and in the POWER that follows.
   *
   * @param recurrent whether the rule chooses among RSDs, and not among visit distributions
   */
  public static Comparison ofActions(
      Environment environment,
      String state,
      String action,
      String other,
      DecisionRule rule,
      boolean recurrent) {
    DecisionProcess process = environment.process();
    int first = process.choice(environment.node(state), action);
    int second = process.choice(environment.node(state), other);
    Supplier<Menu> all = () -> environment.options(state).menu(recurrent);
    Sampling.Planner ranking =
        environment.solving(
            Rows.ACTIONS, plan -> PairedComparison.ofOptimality(plan, first, second));
    Sampling.Planner optimality =
        (settings, source) ->
            ranking.plan(
                recurrent
                    ? settings.withGamma(1).withOptimality(Settings.Optimality.AVERAGE)
                    : settings.withOptimality(Settings.Optimality.BLACKWELL),
                source);
    var listed =
        Measure.listed(
            nameOf(rule),
            environment.model(),
            gamma ->
                new ChoiceComparison(
                    rule, all.get(), all.get().after(action), all.get().after(other), gamma));
    Measure chance =
        rule.equals(DecisionRule.OPTIMAL)
            ? listed.solvedBy(optimality)
            : listed.orPastLimit(optimality, rewards -> actsAsOptimal(rule, rewards));
    var sides = new Sides(environment, action, other, recurrent);
    if (recurrent) {
      return new Comparison(
          sides,
          List.of(Theorem.AVERAGE_OPTIMALITY, Theorem.RETARGETING),
          theorems ->
              theorems.forSets(
                  environment.options(state), all.get().after(action), all.get().after(other)),
          chance);
    }
    return new Comparison(
        sides,
        List.of(Theorem.NEXT_POWER, Theorem.OPTIMALITY, Theorem.RETARGETING),
        theorems -> theorems.forActions(environment.options(state), action, other),
        chance,
        nextPower(environment, first, second));
  }

  /** Compares two parts of F(s), or of RSD(s), in the chance that a rule chooses from them. */
  public static Comparison ofSets(
      Environment environment, String state, Menu first, Menu second, DecisionRule rule) {
    Options at = environment.options(state);
    return new Comparison(
        new Sides(environment, first.toString(), second.toString(), first.recurrent()),
        List.of(),
        theorems -> theorems.forSets(at, first, second),
        Measure.listed(
            nameOf(rule),
            environment.model(),
            gamma -> new ChoiceComparison(rule, at.menu(first.recurrent()), first, second, gamma)));
  }

  /**
   * Compares every other RSD with those that surely end among a condition's states, where they are
   * too many to list. The means then need {@linkplain RewardSampler#isContinuous continuous}
   * rewards.
   */
  public static Comparison ofUnlistedEndings(
      Environment environment,
      String state,
      String condition,
      DecisionRule rule,
      PastLimitException limit) {
    if (!environment.isMdp()) {
      throw limit;
    }
    int start = environment.node(state);
    var ends = new BitSet();
    Arrays.stream(Picks.some(environment.model(), condition)).forEach(ends::set);
    Sampling.Planner ranking =
        environment.solving(Rows.ACTIONS, plan -> PairedComparison.ofEndings(plan, start, ends));
    return new Comparison(
        new Sides(environment, "every other RSD", "ending at " + condition, true),
        List.of(Theorem.AVERAGE_OPTIMALITY, Theorem.AVOIDANCE, Theorem.RETARGETING),
        _ -> {
          throw limit;
        },
        Measure.listed(
                nameOf(rule),
                environment.model(),
                _ -> {
                  throw limit;
                })
            .orPastLimit(
                (settings, source) ->
                    ranking.plan(
                        settings.withGamma(1).withOptimality(Settings.Optimality.BLACKWELL),
                        source),
                rewards -> rewards.isContinuous() && actsAsOptimal(rule, rewards)));
  }

  /**
   * Whether the rule chooses each set as often as the optimal one does. Without ties the best
   * option has the whole share; and the worst is the best under mirrored rewards.
   */
  private static boolean actsAsOptimal(DecisionRule rule, RewardSampler rewards) {
    return rule.equals(DecisionRule.OPTIMAL)
        || (rule.equals(DecisionRule.OPTIMAL_SHARE) && rewards.isContinuous())
        || (rule.equals(DecisionRule.ANTI_OPTIMAL) && rewards.isSymmetric());
  }

  private static Measure nextPower(Environment environment, int first, int second) {
    DecisionProcess process = environment.process();
    return Measure.listed(
            "next_power",
            environment.model(),
            gamma -> PowerComparison.ofChoices(process, first, second, gamma))
        .solvedBy(
            environment.solving(
                Rows.STATES,
                plan ->
                    PairedComparison.ofPower(
                        plan, process.transitions(first), process.transitions(second))));
  }

  private static String nameOf(DecisionRule rule) {
    return rule.equals(DecisionRule.OPTIMAL) ? "optimality_probability" : rule.toString();
  }

  /** The first side's name. */
  public String first() {
    return sides.first;
  }

  public String second() {
    return sides.second;
  }

  /** Whether the choice is among RSDs, so that no discount bears on it. */
  public boolean isRecurrent() {
    return sides.recurrent;
  }

  /** The states that rewards and involutions act on. */
  public List<String> stateNames() {
    return sides.environment.process().stateNames();
  }

  /** What each theorem that bears on the comparison says, or that there is too much to list. */
  public List<Verdict> verdicts(Theorems theorems) {
    try {
      return verdicts.apply(theorems);
    } catch (PastLimitException e) {
      return candidates.stream()
          .map(theorem -> Verdict.without(theorem, Verdict.Status.PAST_LIMIT, e.excess()))
          .toList();
    }
  }

  /** The quantities compared. Actions have next POWER as a second, unless the choice is of RSDs. */
  public List<Measure> measures() {
    return measures;
  }
}
