package org.potentia;

import java.util.concurrent.atomic.AtomicBoolean;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Job;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Scheduler;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.estimate.Team;
import org.potentia.format.Models;
import org.potentia.lanes.VectorSupport;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.table.Table;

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
}
