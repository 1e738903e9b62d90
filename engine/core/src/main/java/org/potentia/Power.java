package org.potentia;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Job;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Scheduler;
import org.potentia.estimate.Settings;
import org.potentia.estimate.SolverBench;
import org.potentia.estimate.Subject;
import org.potentia.estimate.Team;
import org.potentia.format.Inspection;
import org.potentia.format.Models;
import org.potentia.lanes.VectorSupport;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.rollout.Rollout;
import org.potentia.store.ModelFiles;
import org.potentia.store.Permission;
import org.potentia.table.Table;
import org.potentia.theory.ComparisonResult;
import org.potentia.theory.Query;
import org.potentia.theory.QueryEvaluator;
import org.potentia.theory.option.Options;

/**
 * Estimates on one model. Immutable, and safe to share between threads; the model is analysed once
 * for all its estimates.
 *
 * {@snippet :
 * Table table =
 *     Power.of("datasets/rooms.txt")
 *         .estimate(Settings.DEFAULT.withGamma(0.99).withSamples(100_000));
 * double first = table.number(0, "power");
 * }
 *
 * <p>Unusable files and settings throw {@link org.potentia.model.BadInputException}.
 */
public final class Power {
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private final Subject subject;
  private final int threads;
  private final Monitor monitor;

  private Power(Subject subject, int threads, Monitor monitor) {
    this.subject = subject;
    this.threads = threads;
    this.monitor = monitor;
  }

  /** For a model file, or {@code grid:HxW}. {@link Models} reads with options. */
  public static Power of(String source) {
    return of(Models.read(source));
  }

  /** For a model made with {@link Mdp#builder}. */
  public static Power of(Mdp mdp) {
    return of(Model.of(mdp));
  }

  public static Power of(Model model) {
    return new Power(new Subject(model), Runtime.getRuntime().availableProcessors(), Monitor.NONE);
  }

  public Model model() {
    return subject.model();
  }

  /** By default, as many as there are processors. Results are the same for any count. */
  public Power withThreads(int count) {
    return new Power(subject, Scheduler.checkThreads(count), monitor);
  }

  /** Reports progress to the monitor, which may throw to cancel. */
  public Power withMonitor(Monitor watcher) {
    return new Power(subject, threads, watcher);
  }

  /**
   * The table that the command {@code estimate} prints; for a POMDP, that of its beliefs.
   *
   * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
   */
  public Table estimate(Settings settings) {
    return run(BeliefSettings.DEFAULT.recipe(model(), settings));
  }

  /** Like {@link #estimate}, for any recipe, such as those for chosen beliefs or two agents. */
  public Table run(Recipe recipe) {
    if (recipe.settings().vectors()
        && VectorSupport.advice().isPresent()
        && !WARNED.getAndSet(true)) {
      System.getLogger(Power.class.getName())
          .log(System.Logger.Level.INFO, VectorSupport.advice().get());
    }
    Job job = recipe.prepare(subject);
    try (var team = new Team(job, threads, monitor)) {
      return job.table(team.complete(recipe.settings()));
    }
  }

  /** F(s) and RSD(s) at the query's start, after its action if it has one. */
  public Options options(Query query) {
    return new QueryEvaluator(query, subject, threads, monitor).options();
  }

  /** For each discount, the chance that the query's rule chooses from its set or its action. */
  public Table choiceProbability(Query query, List<Settings> discounts) {
    return new QueryEvaluator(query, subject, threads, monitor).choiceProbability(discounts);
  }

  /** Whether the query's first side beats its second: by theorem, on average and by vote. */
  public ComparisonResult compare(Query query, List<Settings> discounts) {
    return new QueryEvaluator(query, subject, threads, monitor).compare(discounts);
  }

  /** Optimal play under one sample of the recipe's rewards. */
  public Rollout rollout(Recipe recipe, Rollout.Setup setup) {
    return new Rollout(subject, recipe, setup, monitor);
  }

  /** The solvers' speed and error on the same samples, after about so many seconds for each. */
  public Table bench(List<Settings> discounts, double seconds) {
    return SolverBench.run(subject, discounts, seconds, threads);
  }

  /** The model's sizes, hash and other facts, as the command {@code inspect} names them. */
  public Map<String, Object> inspect() {
    return Inspection.facts(model());
  }

  /** Each state with its actions, labels and start probability. */
  public Table states() {
    return Inspection.states(model());
  }

  /** Writes the model as CSV or Graphviz, by the file's extension. Lists the files written. */
  public Table convert(Path file, Permission permission) throws IOException {
    return ModelFiles.write(model(), file, permission, monitor::note);
  }
}
