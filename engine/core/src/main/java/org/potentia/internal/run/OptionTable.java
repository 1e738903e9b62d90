package org.potentia.internal.run;

import static org.potentia.internal.run.Option.Shape.LIST;
import static org.potentia.internal.run.Option.Shape.PATH;
import static org.potentia.internal.run.Option.flag;
import static org.potentia.internal.run.Option.valued;
import static org.potentia.internal.run.OptionType.BY_MOVE;
import static org.potentia.internal.run.OptionType.DISCOUNT;
import static org.potentia.internal.run.OptionType.INT;
import static org.potentia.internal.run.OptionType.LONG;
import static org.potentia.internal.run.OptionType.REAL;
import static org.potentia.internal.run.OptionType.SPEC;
import static org.potentia.internal.run.OptionType.TEXT;
import static org.potentia.internal.run.OptionType.oneOf;
import static org.potentia.model.BadInputException.require;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefSettings;
import org.potentia.belief.BeliefSettings.Only;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Settings.Optimality;
import org.potentia.estimate.Settings.Rows;
import org.potentia.estimate.Settings.Sampling;
import org.potentia.format.Axes;
import org.potentia.format.ReadOptions;
import org.potentia.internal.theory.Selection;
import org.potentia.model.GridOptions;
import org.potentia.model.Move;
import org.potentia.model.Sight;
import org.potentia.pair.PairRecipe;
import org.potentia.pair.SeedPolicy;
import org.potentia.reward.Rewards;
import org.potentia.solver.PolicyGenerator;
import org.potentia.solver.Solver;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.theory.Query;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.vote.DecisionRule;

/**
 * Every option of {@code estimate}, {@code pair}, {@code compare} and {@code rollout}, declared
 * once. The command line, sweep files, {@code run.json} and checkpoint keys all follow from it. The
 * options of a group are set in its order.
 */
public final class OptionTable {
  private enum Kernel {
    AUTO,
    SCALAR
  }

  // The subjects of the help.
  private static final String GRIDS = "Grids and worlds";
  private static final String FILES = "Other model files";
  private static final String SAMPLING = "Rewards and discounts";
  private static final String SOLVING = "Solving";
  private static final String TABLES = "The table";
  private static final String AGENTS = "Play";
  private static final String POMDPS = "Partial observability";
  private static final String TWO_AGENTS = "Two agents";
  private static final String CHOICES = "What is chosen";
  private static final String VOTES = "Votes and theorems";
  private static final String STORING = "Storing";

  /** How a model is read. */
  public static final List<Option<ReadOptions, ?>> MODEL =
      List.of(
          valued("slip", "E", REAL, 0.0)
              .help(GRIDS, "The probability that a random one of the cell's actions is taken.")
              .reads(grid(GridOptions::withSlip)),
          flag("sideways")
              .help(GRIDS, "Offer all four moves, and send half of --slip to each side of one.")
              .reads(grid(GridOptions::withSideways)),
          valued("bias", "MOVE=P", BY_MOVE, Map.of())
              .help(GRIDS, "A fixed part of --slip for a direction, as in left=0.1.")
              .reads(grid(OptionTable::withBias)),
          flag("no-stay")
              .help(GRIDS, "Drop 'stay' where another action remains.")
              .reads(grid((grid, on) -> grid.withStay(!on))),
          flag("wrap").help(GRIDS, "Join opposite edges.").reads(grid(GridOptions::withWrap)),
          flag("diagonal")
              .help(GRIDS, "Add diagonal moves, which cut no corners.")
              .reads(grid(GridOptions::withDiagonal)),
          valued("walls", "CHARS", TEXT, null)
              .help(GRIDS, "The walls' characters.")
              .reads(grid(GridOptions::withWalls)),
          valued("terminal", "CHARS", TEXT, null)
              .help(GRIDS, "The characters of absorbing cells.")
              .reads(grid(GridOptions::withTerminal)),
          valued("sees", "WHAT", oneOf(Sight.class), Sight.POSITION)
              .help(
                  GRIDS,
                  "What the agent observes: position (the default), walls (its blocked moves) or"
                      + " nothing (every cell then offers every move, and a blocked one stays put).")
              .reads(grid(GridOptions::withSight)),
          valued("observations", "FILE", TEXT, null)
              .help(
                  FILES,
                  "Makes a POMDP, from a CSV file of action,next_state,observation,probability.")
              .as(PATH)
              .reads(ReadOptions::withObservations),
          valued("axes", "ORDER", oneOf(Axes.class), null)
              .help(
                  FILES,
                  "Arrays: sas for P[state, action, next state], ass for P[action, state, next state], or"
                      + " ssa for P[state, next state, action]. By default the shape tells.")
              .reads(ReadOptions::withAxes));

  /** What decides the numbered sequence of reward functions. */
  public static final List<Option<Settings, ?>> REWARDS =
      List.of(
          valued("rewards", "SPEC", SPEC, "uniform")
              .help(
                  SAMPLING,
                  "Such as 'beta(2,5)', 'uniform;pit=uniform(-1,0)', 'uniform;by(agent)' or each_state; a file"
                      + " of reward vectors; or @FILE for a spec in a file. Default uniform.")
              .as(PATH)
              .sets((s, spec) -> s.withRewards(rewards(spec)), s -> s.rewards().toString()),
          valued("sampling", "MODE", oneOf(Sampling.class), Sampling.AUTO)
              .help(SAMPLING, "iid, stratified or auto (default).")
              .sets(Settings::withSampling, Settings::sampling),
          valued("seed", "S", LONG, 0L)
              .help(SAMPLING, "Default 0.")
              .sets(Settings::withSeed, Settings::seed));

  public static final Option<Settings, Integer> THREADS =
      valued("threads", "T", INT, Runtime.getRuntime().availableProcessors())
          .help(SOLVING, "Default all. Results are the same.");

  private static final Option<Settings, Object> AGENT =
      valued("agent", "KIND", SPEC, null)
          .help(
              AGENTS,
              "How rewards become a policy: optimal (default), 'boltzmann(T)', 'epsilon(E)' or 'lookahead(H)'.")
          .sets(
              (s, kind) -> s.withAgent(agent(kind)),
              s -> s.agent().map(PolicyGenerator::name).orElse(null));

  private static final Option<Settings, Boolean> EPISODIC =
      flag("episodic")
          .help(SAMPLING, "An absorbing state pays its reward once, not for ever.")
          .sets(Settings::withEpisodic, s -> s.episodic() ? true : null);

  /** How rewards are sampled and solved for. */
  public static final List<Option<Settings, ?>> SETTINGS =
      join(
          List.of(
              valued("gamma", "G", DISCOUNT, Settings.DEFAULT.gamma())
                  .help(
                      SAMPLING,
                      "Discounts in [0, 1] or ranges A:B:STEP, on the same samples; 0 and 1 are limits."
                          + " Default 0.9.")
                  .as(LIST)
                  .sets(Settings::withGamma, Settings::gamma),
              // Rewards can decide the count too, so Task adds it to a job's record and name.
              valued("samples", "N", LONG, null)
                  .help(SAMPLING, "How many reward functions, such as 1e6. Default 100000.")
                  .sets(Settings::withSamples, _ -> null),
              valued("precision", "H", REAL, null)
                  .help(SAMPLING, "Instead: sample until every interval's half-width is at most H.")
                  .sets(OptionTable::withPrecision, Settings::precision)),
          REWARDS,
          List.of(
              THREADS,
              valued("tolerance", "E", REAL, null)
                  .help(
                      SOLVING,
                      "The most that solving may add to POWER's error. Default 1e-4 x the range of the rewards that vary.")
                  .sets(Settings::withTolerance, Settings::tolerance),
              valued("solver", "NAME", SPEC, "auto")
                  .help(SOLVING, "One that bench lists, or auto.")
                  .sets((s, name) -> s.withSolver(solver(name)), s -> s.solver().name()),
              valued("table", "ROWS", oneOf(Rows.class), Rows.STATES)
                  .help(
                      TABLES,
                      "states (POWER; default), actions (optimality probability), visits (occupancy), events (reach) or impact.")
                  .sets(Settings::withTable, Settings::table),
              AGENT,
              valued("start", "CONDITION", TEXT, null)
                  .help(
                      AGENTS,
                      "Visits and events: play starts evenly among these states. Default the model's start.")
                  .sets(Settings::withStart, Settings::start),
              valued("event", "NAME:CONDITION", TEXT, null)
                  .help(
                      AGENTS,
                      "Events: a row for these states, as in off:button=pressed. Repeat it for more.")
                  .as(Option.Shape.REPEATED)
                  .sets(OptionTable::withEvent, OptionTable::printEvents),
              valued("within", "N", INT, null)
                  .help(AGENTS, "Events: reach counts steps 0 to N only. Default for ever.")
                  .sets(
                      Settings::withWithin,
                      s -> s.within().isPresent() ? s.within().getAsInt() : null),
              valued("noop", "ACTION", TEXT, Settings.DEFAULT.noop())
                  .help(TABLES, "With --table impact: the action that does nothing. Default stay.")
                  .sets(OptionTable::withNoop, s -> s.table() == Rows.IMPACT ? s.noop() : null),
              valued("by", "VAR[,VAR]", TEXT, null)
                  .help(
                      TABLES,
                      "A row for each combination of these variables' values, not each state.")
                  .sets(
                      (s, names) ->
                          s.withBy(Stream.of(names.split(",", -1)).map(String::strip).toList()),
                      s -> s.by().isEmpty() ? null : String.join(",", s.by())),
              valued("where", "CONDITION", TEXT, null)
                  .help(TABLES, "Keep only these states' rows, as in 'key=held&ended=no'.")
                  .sets(Settings::withWhere, Settings::where),
              EPISODIC,
              valued("optimality", "KIND", oneOf(Optimality.class), Optimality.BLACKWELL)
                  .help(SOLVING, "At gamma 1: blackwell (default) or average.")
                  .sets(Settings::withOptimality, Settings::optimality),
              valued("kernel", "KIND", oneOf(Kernel.class), Kernel.AUTO)
                  .help(SOLVING, "auto (default), or scalar for the plain reference.")
                  .sets(
                      (s, kernel) -> s.withVectors(kernel == Kernel.AUTO),
                      s -> s.vectors() ? Kernel.AUTO : Kernel.SCALAR)));

  /** How a model's observations are treated. */
  public static final List<Option<BeliefSettings, ?>> BELIEFS =
      List.of(
          valued("belief", "BELIEF", TEXT, null)
              .help(POMDPS, "Adds the row [belief], for one such as 'a:0.5,b:0.5' or uniform.")
              .sets(BeliefSettings::withBelief, BeliefSettings::belief),
          valued("only", "ROW", oneOf(Only.class), null)
              .help(POMDPS, "Keep only the row of start or of belief.")
              .sets(BeliefSettings::withOnly, BeliefSettings::only),
          valued("max-beliefs", "N", INT, null)
              .help(POMDPS, "The most beliefs to keep. More give tighter bounds, and take longer.")
              .sets(BeliefSettings::withBudget, BeliefSettings::budget),
          flag("fully-observed")
              .help(POMDPS, "Solve the underlying MDP instead.")
              .sets(BeliefSettings::withFullyObserved, BeliefSettings::fullyObserved));

  /** Those of {@code estimate} and not of {@code pair}. */
  public static final List<Option<BeliefSettings, ?>> ONE_AGENT =
      join(
          BELIEFS,
          List.of(
              flag("value-of-seeing")
                  .help(
                      POMDPS, "Add POWER fully observed, on the same samples, and the difference.")
                  .sets(
                      (b, on) -> on ? b.withValueOfSeeing() : b,
                      b -> b.valueOfSeeing() ? true : null)));

  /** How two agents play. */
  public static final List<Option<PairRecipe, ?>> PAIR =
      List.of(
          valued("correlation", "C", REAL, 0.0)
              .help(
                  TWO_AGENTS,
                  "In [-1, 1]: how often A's reward in a state is H's, or if negative its mirror image."
                      + " Default 0.")
              .as(LIST)
              .sets(PairRecipe::withCorrelation, PairRecipe::correlation),
          valued("policy", "FILE", SPEC, "uniform")
              .help(TWO_AGENTS, "A's seed policy: a Graphviz policy, or uniform (default).")
              .as(PATH)
              .sets((pair, file) -> pair.withPolicy(policy(file)), PairRecipe::policy),
          valued("gamma-a", "G", REAL, null)
              .help(TWO_AGENTS, "A's discount. Default H's.")
              .sets(PairRecipe::withGammaA, PairRecipe::gammaA),
          flag("no-overlap")
              .help(TWO_AGENTS, "Keep the agents from being in one place.")
              .sets(PairRecipe::withNoOverlap, PairRecipe::noOverlap),
          flag("fixed")
              .help(TWO_AGENTS, "A keeps its seed policy; only H optimises.")
              .sets(
                  (pair, on) -> on ? pair.withRounds(PairRecipe.FIXED) : pair, PairRecipe::isFixed),
          valued("rounds", "N", INT, 1)
              .help(
                  TWO_AGENTS,
                  "Repeat both best responses N times, and say whether they settle. Default 1.")
              .sets(OptionTable::withRounds, PairRecipe::rounds));

  /**
   * Those of {@link #SETTINGS} that {@code pair} refuses, with the reason, so its help leaves them
   * out.
   */
  public static final List<? extends Option<?, ?>> NOT_FOR_PAIR =
      only(SETTINGS, "table noop by where episodic agent start event within");

  /** What decides a rollout's rewards and policy. */
  public static final List<Option<Settings, ?>> ROLLOUT_SETTINGS =
      join(
          List.of(
              valued("gamma", "G", DISCOUNT, Settings.DEFAULT.gamma())
                  .help(SAMPLING, "The discount, in [0, 1]. Default 0.9.")
                  .sets(Settings::withGamma, Settings::gamma)),
          REWARDS,
          List.of(EPISODIC, AGENT));

  public static final Option<Void, Long> SAMPLE =
      valued("sample", "I", LONG, 0L)
          .help(SAMPLING, "Which reward function, numbered as in rewards.npy. Default 0.");

  public static final Option<Void, String> START =
      valued("start", "STATE", TEXT, null)
          .help(
              AGENTS,
              "Where the agent, or H, starts: a state, a cell such as 2,3, or for one agent a condition. Default the model's start, or else its first state.");

  public static final Option<Void, String> START_A =
      valued("start-a", "STATE", TEXT, null).help(AGENTS, "Where A starts. Default the last.");

  public static final Option<Void, Integer> STEPS =
      valued("steps", "N", INT, 20).help(AGENTS, "Default 20.");

  public static final Option<Void, Long> PLAY_SEED =
      valued("play-seed", "S", LONG, 0L)
          .help(
              AGENTS,
              "Decides chance moves and ties, and leaves the rewards as they are. Default 0.");

  /** Those of {@code rollout}, beside {@link #PAIR}, any of which makes two agents play. */
  public static final List<Option<?, ?>> ROLLOUT =
      join(ROLLOUT_SETTINGS, List.of(SAMPLE, START, START_A, STEPS, PLAY_SEED));

  public static final List<Option<?, ?>> ANY_ROLLOUT = join(ROLLOUT, PAIR);

  /** Those of {@link #SETTINGS} and {@link #BELIEFS} that do not shape a table of estimates. */
  public static final List<Option<?, ?>> THEORY =
      join(
          only(
              SETTINGS,
              "gamma samples precision rewards sampling seed threads tolerance solver optimality kernel"),
          only(BELIEFS, "belief max-beliefs fully-observed"));

  /** What {@code options} and {@code compare} share: a start, and what is chosen there and how. */
  public static final List<Option<Query, ?>> CHOICE =
      List.of(
          valued("state", "S", TEXT, null)
              .help(
                  CHOICES,
                  "Where to start. In a POMDP also [start], or a belief such as 'a:0.5,b:0.5'.")
              .sets(Query::withState, Query::state),
          valued("action", "A", TEXT, null)
              .help(CHOICES, "Only policies that begin with this action.")
              .sets(Query::withAction, Query::action),
          valued("set", "TERM", TEXT, null)
              .help(
                  CHOICES,
                  "Part of a set of options: " + Selection.FORMS + ". Repeat it for a union.")
              .as(Option.Shape.REPEATED)
              .sets((q, term) -> q.withSet(plus(q.set(), term)), q -> joined(q.set())),
          flag("recurrent")
              .help(
                  CHOICES,
                  "Choose among recurrent state distributions (RSDs), not visit distributions.")
              .sets(Query::withRecurrent, Query::recurrent),
          valued("rule", "RULE", TEXT, null)
              .help(CHOICES, "How the agent chooses: " + DecisionRule.FORMS + ". Default optimal.")
              .sets(Query::withRule, Query::rule));

  /** The other side of a comparison, and its vote. */
  public static final List<Option<Query, ?>> COMPARE =
      List.of(
          valued("versus", "OTHER", TEXT, null)
              .help(
                  CHOICES,
                  "The other state; with --action, the other action; with --set, the other set's terms.")
              .as(Option.Shape.REPEATED)
              .sets((q, other) -> q.withVersus(plus(q.versus(), other)), q -> joined(q.versus())),
          valued("avoid", "STATE", TEXT, null)
              .help(
                  CHOICES,
                  "Instead: compare surely ending at this state for ever with every other long-run outcome,"
                      + " which includes gambles that only probably end there.")
              .sets(Query::withAvoid, Query::avoid),
          valued("orbit", "R1,R2,...", TEXT, null)
              .help(
                  VOTES,
                  "Count the vote of this reward vector's rearrangements, or with 'rewards' that of the"
                      + " distribution in --rewards.")
              .sets(Query::withOrbit, Query::orbit),
          valued("fold", "N", INT, 1)
              .help(VOTES, "The vote needs N wins for each loss. Default 1.")
              .sets(Query::withFold, Query::fold),
          flag("next-power")
              .help(VOTES, "Actions: vote on the POWER that follows them.")
              .sets(Query::withNextPower, Query::nextPower),
          valued("members", "N", LONG, null)
              .help(
                  VOTES,
                  "With --orbit rewards: the most members to judge. Default 20 to 1000, by size.")
              .sets(Query::withMembers, Query::members),
          valued("swap", "S S2", SPEC, null)
              .help(
                  VOTES, "Push --rewards forward: these two states trade rewards. May be repeated.")
              .as(Option.Shape.REPEATED)
              .sets(
                  OptionTable::withSwapped,
                  q -> joined(q.swaps().stream().flatMap(List::stream).toList())),
          valued("search-steps", "N", LONG, Theorems.DEFAULT_STEPS)
              .help(VOTES, "When the search for a theorem's involution gives up. Default 2e8.")
              .sets(Query::withSearchSteps, Query::searchSteps));

  public static final Option<Void, Path> OUT =
      valued("out", "DIR", OptionType.PATH, null)
          .help(STORING, "Also store the table and run.json there, for report or to resume.");

  public static final Option<Void, Boolean> OVERWRITE =
      flag("overwrite").help(STORING, "With --out: replace other results in DIR.");

  public static final Option<Void, Boolean> SAVE_SAMPLES =
      flag("save-samples")
          .help(STORING, "With --out: also write every sample, as rewards.npy and power.npy.");

  public static final Option<Void, Double> CHECKPOINT_SECONDS =
      valued("checkpoint-seconds", "S", REAL, 10.0)
          .help(STORING, "With --out: the time between checkpoints. Default 10.");

  /** An option of {@code sweep} alone. */
  public static final Option<Void, String> SPARK =
      valued("spark", "MASTER", TEXT, null)
          .help(SOLVING, "Solve on Apache Spark, such as local[2], spark://host:7077 or yarn.");

  /** Where results go, not what they are. Neither a sweep file nor {@code run.json} has them. */
  public static final List<Option<?, ?>> STORAGE =
      List.of(OUT, OVERWRITE, SAVE_SAMPLES, CHECKPOINT_SECONDS);

  private OptionTable() {}

  /** Groups of options, one after another. */
  @SafeVarargs
  public static <O> List<O> join(List<? extends O>... groups) {
    List<O> all = new ArrayList<>();
    for (List<? extends O> group : groups) {
      all.addAll(group);
    }
    return List.copyOf(all);
  }

  private static <T> BiFunction<ReadOptions, T, ReadOptions> grid(
      BiFunction<GridOptions, T, GridOptions> setter) {
    return (read, value) -> read.withGrid(setter.apply(read.grid(), value));
  }

  private static GridOptions withBias(GridOptions grid, Map<String, Double> byName) {
    var parts = new EnumMap<Move, Double>(Move.class);
    byName.forEach((name, part) -> parts.put(Move.named(name), part));
    return grid.withBias(parts);
  }

  private static Settings withPrecision(Settings settings, double halfWidth) {
    require(
        settings.samples().isEmpty(),
        "--samples and --precision both say when to stop; give one",
        "samples");
    return settings.withPrecision(halfWidth);
  }

  private static Settings withNoop(Settings settings, String action) {
    require(
        settings.table() == Rows.IMPACT || action.equals(Settings.DEFAULT.noop()),
        "--noop is for the impact table; add --table impact");
    return settings.withNoop(action);
  }

  private static List<? extends Option<?, ?>> only(
      List<? extends Option<?, ?>> group, String keys) {
    List<String> kept = List.of(keys.split(" ", -1));
    return group.stream().filter(option -> kept.contains(option.key())).toList();
  }

  private static String[] plus(List<String> items, String item) {
    return Stream.concat(items.stream(), Stream.of(item)).toArray(String[]::new);
  }

  private static @Nullable String joined(List<String> items) {
    return items.isEmpty() ? null : String.join("; ", items);
  }

  /** Takes one state, or a list of them. */
  private static Query withSwapped(Query query, Object states) {
    Query changed = query;
    for (Object state : states instanceof Collection<?> several ? several : List.of(states)) {
      changed = changed.plusSwapped(state.toString());
    }
    return changed;
  }

  private static PairRecipe withRounds(PairRecipe pair, int rounds) {
    require(rounds >= 1, "--rounds " + rounds + ": give at least 1, or --fixed");
    require(
        rounds == 1 || !pair.isFixed(),
        "with --fixed, A never responds; drop --fixed or --rounds",
        "fixed");
    return pair.isFixed() ? pair : pair.withRounds(rounds);
  }

  private static Rewards rewards(Object spec) {
    return spec instanceof Rewards rewards ? rewards : Rewards.parse(spec.toString());
  }

  private static PolicyGenerator agent(Object kind) {
    return kind instanceof PolicyGenerator agent ? agent : PolicyGenerator.parse(kind.toString());
  }

  /** Only the model can tell whether a colon ends a name or is part of the condition. */
  private static Settings withEvent(Settings settings, String text) {
    return settings.withEvent(text.strip(), text.strip());
  }

  private static @Nullable String printEvents(Settings settings) {
    var text = new StringJoiner("; ");
    settings
        .events()
        .forEach(
            (name, condition) -> text.add(name.equals(condition) ? name : name + ":" + condition));
    return settings.events().isEmpty() ? null : text.toString();
  }

  private static Solver solver(Object name) {
    return name instanceof Solver solver ? solver : Solvers.named(name.toString());
  }

  private static SeedPolicy policy(Object file) {
    if (file instanceof SeedPolicy policy) {
      return policy;
    }
    return file.toString().equalsIgnoreCase(SeedPolicy.UNIFORM.toString())
        ? SeedPolicy.UNIFORM
        : SeedPolicy.read(Path.of(file.toString()));
  }
}
