package org.potentia.theory;

import static org.potentia.model.BadInputException.require;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.Belief;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings;
import org.potentia.internal.theory.Selection;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.vote.DecisionRule;

/**
 * What the commands {@code options} and {@code compare} ask: a start, what is chosen there and how,
 * and what it is compared with. Each {@code with…} returns a copy, and is named after the commands'
 * option. Null stands for an option that is not given.
 */
public final class Query implements Cloneable, Serializable {
  /** The orbit that is the reward distribution's. */
  public static final String ORBIT_OF_REWARDS = "rewards";

  // Fields change only in a fresh copy.
  private @Nullable String state;
  private BeliefSettings beliefs = BeliefSettings.DEFAULT;
  private @Nullable String action;
  private List<String> set = List.of();
  private boolean recurrent;
  private @Nullable String rule;
  private List<String> versus = List.of();
  private @Nullable String avoid;
  private @Nullable String orbit;
  private int fold = 1;
  private boolean nextPower;
  private @Nullable Long members;

  /** Two names for each swap. */
  private List<String> swapped = List.of();

  private long searchSteps = Theorems.DEFAULT_STEPS;

  private Query(@Nullable String state) {
    this.state = state;
  }

  /**
   * Starts at a state. In a POMDP also at {@code [start]}, at a belief such as {@code a:0.5,b:0.5},
   * or with null at the belief of {@link #withBeliefs}.
   */
  public static Query at(@Nullable String state) {
    return new Query(state);
  }

  public Query withState(@Nullable String value) {
    return with(copy -> copy.state = value);
  }

  public Query withBeliefs(BeliefSettings value) {
    return with(copy -> copy.beliefs = value);
  }

  /** Only policies that begin with this action. */
  public Query withAction(@Nullable String value) {
    return with(copy -> copy.action = value);
  }

  /** The union of these terms, such as {@code f1,f3}, {@code from:STATE} or {@code at:STATE}. */
  public Query withSet(String... terms) {
    return with(copy -> copy.set = List.of(terms));
  }

  /** Whether to choose among recurrent state distributions (RSDs), not visit distributions. */
  public Query withRecurrent(boolean value) {
    return with(copy -> copy.recurrent = value);
  }

  /** A decision rule, such as {@code boltzmann(0.1)}. */
  public Query withRule(@Nullable String value) {
    return with(copy -> copy.rule = value);
  }

  /** The other state, the other action, or the other set's terms. */
  public Query withVersus(String... other) {
    return with(copy -> copy.versus = List.of(other));
  }

  /** Compares every other RSD with surely ending at this state. */
  public Query withAvoid(@Nullable String value) {
    return with(copy -> copy.avoid = value);
  }

  /** Counts the vote of a reward vector's orbit, as in {@code 1,2,3}, or of {@code rewards}. */
  public Query withOrbit(@Nullable String value) {
    return with(copy -> copy.orbit = value);
  }

  /** The wins that a vote needs for each loss. */
  public Query withFold(int value) {
    return with(copy -> copy.fold = value);
  }

  /** Whether actions are voted on by the POWER that follows them. */
  public Query withNextPower(boolean value) {
    return with(copy -> copy.nextPower = value);
  }

  /** The most members to judge in the orbit of {@code rewards}. */
  public Query withMembers(@Nullable Long value) {
    return with(copy -> copy.members = value);
  }

  /** Pairs of states that trade rewards in a comparison, one pair after another. */
  public Query withSwaps(List<List<String>> pairs) {
    require(pairs.stream().allMatch(pair -> pair.size() == 2), "--swap takes two states");
    return with(copy -> copy.swapped = pairs.stream().flatMap(List::stream).toList());
  }

  /** One more state for the swaps, which pair them in turn. A lone {@code a;b} stands for two. */
  public Query plusSwapped(String name) {
    return with(copy -> copy.swapped = Stream.concat(swapped.stream(), Stream.of(name)).toList());
  }

  /** When the search for a theorem's involution gives up. */
  public Query withSearchSteps(long value) {
    return with(copy -> copy.searchSteps = value);
  }

  public @Nullable String state() {
    return state;
  }

  public BeliefSettings beliefs() {
    return beliefs;
  }

  public @Nullable String action() {
    return action;
  }

  public List<String> set() {
    return set;
  }

  public boolean recurrent() {
    return recurrent;
  }

  public @Nullable String rule() {
    return rule;
  }

  public List<String> versus() {
    return versus;
  }

  public @Nullable String avoid() {
    return avoid;
  }

  public @Nullable String orbit() {
    return orbit;
  }

  public int fold() {
    return fold;
  }

  public boolean nextPower() {
    return nextPower;
  }

  public @Nullable Long members() {
    return members;
  }

  public long searchSteps() {
    return searchSteps;
  }

  public List<List<String>> swaps() {
    List<String> names =
        swapped.size() == 1 ? List.of(swapped.getFirst().strip().split(" *; *", -1)) : swapped;
    require(names.size() % 2 == 0, "--swap takes two states", "swap");
    return names.stream().gather(Gatherers.windowFixed(2)).toList();
  }

  public DecisionRule decisionRule() {
    return rule == null ? DecisionRule.OPTIMAL : DecisionRule.parse(rule);
  }

  /** Refuses options that make no comparison at these discounts. It needs no model. */
  public void checkComparison(List<Settings> discounts) {
    long firsts = Stream.of(action != null, !set.isEmpty(), avoid != null).filter(on -> on).count();
    require(firsts <= 1, "give only one of --action, --set and --avoid");
    require(
        avoid == null || versus.isEmpty(), "--avoid names the other side itself; drop --versus");
    require(avoid != null || !versus.isEmpty(), "say what to compare with, using --versus");
    require(
        versus.size() <= 1 || !set.isEmpty(), "only a --set can have several --versus; give one");
    require(
        !comparesStates() || (!recurrent && rule == null),
        "--rule and --recurrent compare choices; add --action or --set");
    require(
        orbit != null || (fold == 1 && !nextPower),
        "--fold and --next-power shape a vote; add --orbit");
    require(members == null || ORBIT_OF_REWARDS.equals(orbit), "--members needs --orbit rewards");
    require(
        comparesStates() || discounts.stream().map(this::isRecurrent).distinct().count() == 1,
        "--optimality average at --gamma 1 compares RSDs; give the other discounts separately");
  }

  /** The state, or else the name of the given belief. */
  public String start() {
    require(state != null || beliefs.belief() != null, "say where to start, with --state");
    return Objects.requireNonNullElse(state, Belief.GIVEN);
  }

  public boolean comparesStates() {
    return action == null && set.isEmpty() && avoid == null;
  }

  /** Average optimality is optimality among RSDs. */
  private boolean isRecurrent(Settings settings) {
    return recurrent
        || (settings.gamma() == 1 && settings.optimality() == Settings.Optimality.AVERAGE);
  }

  /** Whether the choice is among RSDs, so that no discount bears on it. */
  public boolean isAmongRsds(Settings settings) {
    return !comparesStates()
        && (isRecurrent(settings)
            || avoid != null
            || (!set.isEmpty()
                && (Selection.needsRecurrent(set) || Selection.needsRecurrent(versus))));
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(
        state,
        beliefs,
        action,
        set,
        recurrent,
        rule,
        versus,
        avoid,
        orbit,
        fold,
        nextPower,
        members,
        swapped,
        searchSteps);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Query that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  private Query with(Consumer<Query> change) {
    try {
      var copy = (Query) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
