package org.potentia.estimate;

import static org.potentia.model.BadInputException.require;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.PlayOptions;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;
import org.potentia.solver.PolicyGenerator;
import org.potentia.solver.Solver;
import org.potentia.solver.catalogue.Solvers;

/**
 * The settings of an estimate at one discount. Immutable: start from {@link #DEFAULT}. Each wither
 * throws {@link BadInputException} for a value out of range.
 */
public final class Settings implements Serializable, Cloneable {
  /** γ = 0.9, 100,000 samples, rewards uniform on [0, 1], seed 0, and everything else automatic. */
  public static final Settings DEFAULT = new Settings();

  /** The most samples: block sizes squared must still add up within a long. */
  public static final long MAX_SAMPLES = 1_000_000_000_000_000L;

  private static final int MAX_WITHIN = 1_000_000;

  /** How samples are drawn. */
  public enum Sampling {
    AUTO,
    IID,
    STRATIFIED
  }

  /** What is estimated: POWER by state, or optimality probability or impact by action. */
  public enum Rows {
    STATES,
    ACTIONS,
    VISITS,
    EVENTS,
    IMPACT
  }

  /** Which policies count as optimal at γ = 1. */
  public enum Optimality {
    BLACKWELL,
    AVERAGE
  }

  // Zero stands for "not given". Fields change only in a fresh copy.
  private double gamma = 0.9;
  private long samples;
  private double precision;
  private double tolerance;
  private double defaultTolerance = 1e-4;
  private long seed;
  private Rewards rewards = Rewards.parse("uniform");
  private Sampling sampling = Sampling.AUTO;
  private Solver solver = Solvers.AUTO;
  private Rows table = Rows.STATES;
  private Optimality optimality = Optimality.BLACKWELL;
  private boolean vectors = true;
  private @Nullable PolicyGenerator agent;
  private @Nullable String start;
  private LinkedHashMap<String, String> events = new LinkedHashMap<>();
  private int within = -1;
  private boolean episodic;
  private String noop = "stay";
  private List<String> by = List.of();
  private @Nullable String where;

  private Settings() {}

  /** The discount, in [0, 1]. The ends are the limits. */
  public Settings withGamma(double value) {
    require(
        value >= 0 && value <= 1,
        "--gamma " + value + " is not a discount; give one in [0, 1]",
        "gamma");
    return with(copy -> copy.gamma = Math.abs(value));
  }

  /** Take exactly this many samples. It replaces a precision. */
  public Settings withSamples(long count) {
    require(
        count >= 1 && count <= MAX_SAMPLES,
        "--samples " + count + ": give from 1 to 1e15",
        "samples");
    return with(copy -> copy.samples = count).with(copy -> copy.precision = 0);
  }

  /** Sample until no interval's half-width is above this. It replaces a sample count. */
  public Settings withPrecision(double halfWidth) {
    requirePositive("precision", halfWidth);
    return with(copy -> copy.precision = halfWidth).with(copy -> copy.samples = 0);
  }

  /**
   * The most that solving may add to the error of POWER. By default 1e-4 × the rewards' {@linkplain
   * RewardSampler#spread spread}, or the least that can be proven if that is more.
   */
  public Settings withTolerance(double error) {
    requirePositive("tolerance", error);
    return with(copy -> copy.tolerance = error);
  }

  /** The share of the rewards' spread that serves where no tolerance is given. */
  public Settings withDefaultTolerance(double share) {
    return with(copy -> copy.defaultTolerance = share);
  }

  public Settings withSeed(long value) {
    return with(copy -> copy.seed = value);
  }

  public Settings withRewards(Rewards value) {
    return with(copy -> copy.rewards = value);
  }

  public Settings withSampling(Sampling value) {
    return with(copy -> copy.sampling = value);
  }

  public Settings withSolver(Solver value) {
    return with(copy -> copy.solver = value);
  }

  public Settings withTable(Rows value) {
    return with(copy -> copy.table = value);
  }

  /** How rewards become a policy. Giving any, even the optimal one, adds to the actions table. */
  public Settings withAgent(PolicyGenerator value) {
    return with(copy -> copy.agent = value);
  }

  /** For visits and events, play starts evenly among the states that a condition picks. */
  public Settings withStart(String condition) {
    return with(copy -> copy.start = condition);
  }

  /**
   * Adds a row to the events table, for the states that a {@linkplain Model#states condition}
   * picks. Where both are the same text, it is read as {@code --event} reads it.
   */
  public Settings withEvent(String name, String condition) {
    require(
        !name.isBlank() && !condition.isBlank(),
        "--event: give a name and a condition, as in off:button=pressed",
        "event");
    require(!events.containsKey(name), "--event " + name + " is given twice; rename one", "event");
    require(events.size() < Long.SIZE, "--event: give at most 64 to one run", "event");
    var more = new LinkedHashMap<>(events);
    more.put(name, condition);
    return with(copy -> copy.events = more);
  }

  /** An event counts as reached only if play is in it by this step. The start is step 0. */
  public Settings withWithin(int steps) {
    require(
        steps >= 0 && steps <= MAX_WITHIN,
        "--within " + steps + ": give from 0 to 1e6, or drop it for no limit",
        "within");
    return with(copy -> copy.within = steps);
  }

  public Settings withOptimality(Optimality value) {
    return with(copy -> copy.optimality = value);
  }

  /** False asks for the scalar kernel, even where the vector kernels would run. */
  public Settings withVectors(boolean value) {
    return with(copy -> copy.vectors = value);
  }

  /** Whether an absorbing state pays its reward once, and nothing after; else it pays for ever. */
  public Settings withEpisodic(boolean value) {
    return with(copy -> copy.episodic = value);
  }

  /** A row for each combination of these variables' values, in place of one for each state. */
  public Settings withBy(List<String> variables) {
    require(
        !variables.contains("") && Set.copyOf(variables).size() == variables.size(),
        "--by " + String.join(",", variables) + ": name each variable once, as in agent,key",
        "by");
    return with(copy -> copy.by = List.copyOf(variables));
  }

  /** Keeps only the rows of the states that a {@linkplain Model#states condition} picks. */
  public Settings withWhere(String condition) {
    return with(copy -> copy.where = condition);
  }

  /** The action against which the impact table measures the others. */
  public Settings withNoop(String action) {
    return with(copy -> copy.noop = action);
  }

  public String noop() {
    return noop;
  }

  public boolean episodic() {
    return episodic;
  }

  public List<String> by() {
    return by;
  }

  public @Nullable String where() {
    return where;
  }

  /**
   * Refuses the options that need one agent who sees the state.
   *
   * @param why what is different here, and the remedy
   */
  public void requireNoStateOptions(String why) {
    String key = episodic ? "episodic" : !by.isEmpty() ? "by" : where != null ? "where" : "";
    require(key.isEmpty(), "--" + key + " does not apply " + why, key);
    PlayOptions.requireNone(this, why);
  }

  public double gamma() {
    return gamma;
  }

  /** The sample count, if one was given. */
  public OptionalLong samples() {
    return samples == 0 ? OptionalLong.empty() : OptionalLong.of(samples);
  }

  public OptionalDouble precision() {
    return precision == 0 ? OptionalDouble.empty() : OptionalDouble.of(precision);
  }

  /** The tolerance, if one was given. */
  public OptionalDouble tolerance() {
    return tolerance == 0 ? OptionalDouble.empty() : OptionalDouble.of(tolerance);
  }

  public double defaultTolerance() {
    return defaultTolerance;
  }

  public Optimality optimality() {
    return optimality;
  }

  public long seed() {
    return seed;
  }

  public Rewards rewards() {
    return rewards;
  }

  public Sampling sampling() {
    return sampling;
  }

  public Solver solver() {
    return solver;
  }

  public Rows table() {
    return table;
  }

  /** The agent, if one was given. */
  public Optional<PolicyGenerator> agent() {
    return Optional.ofNullable(agent);
  }

  public @Nullable String start() {
    return start;
  }

  /** Each event's condition by its name, in the order of the rows. */
  public Map<String, String> events() {
    return Collections.unmodifiableMap(events);
  }

  public OptionalInt within() {
    return within < 0 ? OptionalInt.empty() : OptionalInt.of(within);
  }

  public boolean vectors() {
    return vectors;
  }

  private Settings with(Consumer<Settings> change) {
    try {
      var copy = (Settings) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  private static void requirePositive(String option, double value) {
    require(
        value > 0 && Double.isFinite(value),
        "--" + option + " " + value + ": give a number above 0",
        option);
  }
}
