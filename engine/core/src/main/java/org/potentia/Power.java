package org.potentia;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.estimate.SolverBench;
import org.potentia.internal.format.Inspection;
import org.potentia.internal.lanes.VectorSupport;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Estimation;
import org.potentia.internal.run.OptionListing;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.Session;
import org.potentia.internal.run.Subcommand;
import org.potentia.internal.run.WorkerPool;
import org.potentia.internal.store.Destination;
import org.potentia.internal.store.ModelFiles;
import org.potentia.internal.store.Task;
import org.potentia.internal.theory.CompareRecipe;
import org.potentia.internal.theory.ComparisonJob;
import org.potentia.internal.theory.QueryEvaluator;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.table.Table;
import org.potentia.theory.ComparisonResult;
import org.potentia.theory.Query;
import org.potentia.theory.option.Options;

/**
 * What can be asked of one model: the commands call this. Immutable, and safe to share between
 * threads; the model is analysed once for all its estimates.
 *
 * {@snippet :
 * Table table =
 *     Power.of("datasets/rooms.txt")
 *         .estimate(Settings.DEFAULT.withGamma(0.99).withSamples(100_000));
 * double first = table.number(0, "power");
 * }
 *
 * <p>A map of {@linkplain #optionTable options} has a command's options as its keys, without their
 * leading dashes. A value is text as on the command line, or a number, boolean, path, list or map
 * that stands for it, or an object such as {@link org.potentia.reward.Rewards}.
 *
 * <p>Unusable files and settings throw {@link org.potentia.model.BadInputException}, and a folder
 * that cannot be written {@link UncheckedIOException}. Interrupting the calling thread throws
 * {@link java.util.concurrent.CancellationException}.
 */
public final class Power {
  private static final Arguments NO_ARGUMENTS = new Arguments(List.of(), Map.of());

  /** What a stored run says of where its model came from. */
  private record Origin(String source, Arguments reading) {}

  private final Subject subject;
  private final Origin origin;
  private final int threads;
  private final Monitor monitor;

  private Power(Subject subject, Origin origin, int threads, Monitor monitor) {
    this.subject = subject;
    this.origin = origin;
    this.threads = threads;
    this.monitor = monitor;
  }

  /** For a model file, or {@code grid:HxW}. */
  public static Power of(String source) {
    return of(source, Map.of());
  }

  /** The same, read with options such as {@code slip}. */
  public static Power of(String source, Map<String, ?> options) {
    var reading = new Arguments(OptionTable.MODEL, options);
    return of(Models.read(source, reading.readOptions()), new Origin(source, reading));
  }

  /** For a model made with {@link Mdp#builder}. */
  public static Power of(Mdp mdp) {
    return of(Model.of(mdp));
  }

  public static Power of(Model model) {
    return of(model, new Origin("model", NO_ARGUMENTS));
  }

  private static Power of(Model model, Origin origin) {
    return new Power(new Subject(model), origin, NO_ARGUMENTS.threads(), Monitor.NONE);
  }

  public Model model() {
    return subject.model();
  }

  /** By default, as many as there are processors. Results are the same for any count. */
  public Power withThreads(int count) {
    return new Power(subject, origin, Scheduler.checkThreads(count), monitor);
  }

  /** Reports progress and notes to the monitor, which may throw to cancel. */
  public Power withMonitor(Monitor watcher) {
    return new Power(subject, origin, threads, watcher);
  }

  /** The table that the command {@code estimate} prints; for a POMDP, that of its beliefs. */
  public Table estimate(Settings settings) {
    return run(BeliefSettings.DEFAULT.recipe(model(), settings));
  }

  /** What the command {@code estimate} does with these options, {@code out} included. */
  public Table estimate(Map<String, ?> options) {
    return run(Subcommand.ESTIMATE, options);
  }

  /** What the command {@code pair} does with these options. */
  public Table pair(Map<String, ?> options) {
    return run(Subcommand.PAIR, options);
  }

  /** Like {@link #estimate(Settings)}, for any recipe, such as one for chosen beliefs. */
  public Table run(Recipe recipe) {
    noteModel();
    return run(Subcommand.ESTIMATE, List.of(recipe), NO_ARGUMENTS);
  }

  private Table run(Subcommand command, Map<String, ?> options) {
    var arguments = new Arguments(command.options(), options);
    List<Settings> settings = arguments.checkedSettings();
    noteModel();
    return run(command, command.recipes(arguments, settings, model()), arguments);
  }

  private Optional<Destination> destination(String command, Arguments arguments) {
    Map<String, Object> described = origin.reading.describe();
    described.putAll(arguments.describe());
    described.put(OptionTable.THREADS.key(), arguments.threads(threads));
    boolean overwrite = arguments.get(OptionTable.OVERWRITE);
    return arguments
        .given(OptionTable.OUT)
        .map(folder -> new Destination(folder, command, origin.source, described, overwrite));
  }

  private void noteModel() {
    model().notes().forEach(monitor::note);
  }

  private void noteKernel(Settings settings) {
    if (settings.vectors()) {
      VectorSupport.advice().ifPresent(monitor::note);
    }
  }

  private Table run(Subcommand command, List<? extends Recipe> recipes, Arguments arguments) {
    return run(command, new Estimation(subject, recipes), arguments);
  }

  private Table run(Subcommand command, Estimation estimation, Arguments arguments) {
    Optional<Destination> destination = destination(command.toString(), arguments);
    noteKernel(estimation.tasks().getFirst().settings());
    var session = Session.of(WorkerPool.local(arguments.threads(threads)), arguments, monitor);
    try {
      return destination.isEmpty()
          ? estimation.run(session)
          : estimation.run(session, destination.get(), arguments.get(OptionTable.SAVE_SAMPLES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** F(s) and RSD(s) at the query's start, after its action if it has one. */
  public Options options(Query query) {
    return evaluator(query).options();
  }

  /** For each discount, the chance that the query's rule chooses from its set or its action. */
  public Table choiceProbability(Query query, List<Settings> discounts) {
    return evaluator(query).choiceProbability(discounts);
  }

  /** Whether the query's first side beats its second: by theorem, on average and by vote. */
  public ComparisonResult compare(Query query, List<Settings> discounts) {
    return compare(query, discounts, NO_ARGUMENTS);
  }

  /**
   * The rows that the command {@code compare} gives as CSV with these options, {@code out}
   * included.
   */
  public Table compare(Map<String, ?> options) {
    return comparison(options).table();
  }

  /** The same, as objects. */
  public ComparisonResult comparison(Map<String, ?> options) {
    var arguments = new Arguments(Subcommand.COMPARE.options(), options);
    return compare(arguments.query(), arguments.checkedSettings(), arguments);
  }

  private ComparisonResult compare(Query query, List<Settings> discounts, Arguments arguments) {
    List<String> words = OptionTable.join(List.of(origin.source), origin.reading.words());
    List<CompareRecipe> recipes =
        CompareRecipe.of(query, discounts).stream().map(recipe -> recipe.withModel(words)).toList();
    noteModel();
    var estimation = new Estimation(subject, recipes);
    for (Task task : estimation.tasks()) {
      ((ComparisonJob) task.job()).vote(arguments.threads(threads), monitor);
    }
    run(Subcommand.COMPARE, estimation, arguments);
    return ComparisonResult.concat(
        estimation.finished().stream()
            .map(done -> ((ComparisonJob) done.task().job()).result(done.tally()))
            .toList());
  }

  private QueryEvaluator evaluator(Query query) {
    noteModel();
    return new QueryEvaluator(query, subject, threads, monitor);
  }

  /** What the command {@code rollout} plays with these options. */
  public Rollout rollout(Map<String, ?> options) {
    var arguments = new Arguments(OptionTable.ANY_ROLLOUT, options);
    return rollout(
        arguments.rolloutRecipe(),
        new Rollout.Setup(
            arguments.get(OptionTable.SAMPLE),
            arguments.given(OptionTable.START).orElse(null),
            arguments.given(OptionTable.START_A).orElse(null),
            arguments.get(OptionTable.STEPS),
            arguments.get(OptionTable.PLAY_SEED)));
  }

  /** Play under one sample of the recipe's rewards. */
  public Rollout rollout(Recipe recipe, Rollout.Setup setup) {
    noteModel();
    return new Rollout(subject, recipe, setup, monitor);
  }

  /**
   * What the command {@code bench} does with these options, {@code out} included.
   *
   * @param seconds about how long to time each solver
   */
  public Table bench(Map<String, ?> options, double seconds) {
    var arguments =
        new Arguments(
            OptionTable.join(OptionTable.SETTINGS, List.of(OptionTable.OUT, OptionTable.OVERWRITE)),
            options);
    List<Settings> discounts = arguments.checkedSettings();
    SolverBench.checkSeconds(seconds);
    noteModel();
    if (model().pomdp() != null) {
      monitor.note("the solvers are compared on the underlying MDP, without its observations");
    }
    noteKernel(discounts.getFirst());
    Supplier<Table> timings =
        () -> SolverBench.run(subject, discounts, seconds, arguments.threads(threads));
    Optional<Destination> destination = destination("bench", arguments);
    if (destination.isEmpty()) {
      return timings.get();
    }
    // This record lists the discounts that were given, however few.
    List<Double> gammas =
        options.get("gamma") == null ? List.of() : discounts.stream().map(Settings::gamma).toList();
    Destination folder = destination.get().with(Map.of("gamma", gammas, "seconds", seconds));
    return Uncheck.get(() -> folder.storeTimings(subject, timings, monitor::note));
  }

  /** The model's sizes, hash and other facts, as the command {@code inspect} names them. */
  public Map<String, Object> inspect() {
    noteModel();
    return Inspection.facts(model());
  }

  /** Each state with its actions, labels and start probability. */
  public Table states() {
    noteModel();
    return Inspection.states(model());
  }

  /** Writes the model as CSV or Graphviz, by the file's extension. Lists the files written. */
  public Table convert(Path file, Permission permission) {
    noteModel();
    return Uncheck.get(() -> ModelFiles.write(model(), file, permission, monitor::note));
  }

  /**
   * A row for each option: the {@code method} of this class that takes it, its {@code key}, {@code
   * type}, {@code default} and {@code help}, and whether it takes a {@code list}, may be the {@code
   * path} of an input, and {@code decides_results}.
   */
  public static Table optionTable() {
    return OptionListing.table();
  }
}
