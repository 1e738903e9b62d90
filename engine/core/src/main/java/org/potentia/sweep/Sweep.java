package org.potentia.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Subject;
import org.potentia.internal.lanes.NoRoomError;
import org.potentia.internal.lanes.VectorSupport;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Cluster;
import org.potentia.internal.run.Estimation;
import org.potentia.internal.run.FinishedJob;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.Runner;
import org.potentia.internal.run.Session;
import org.potentia.internal.run.WorkerPool;
import org.potentia.internal.store.Checkpoints;
import org.potentia.internal.store.RunFolder;
import org.potentia.internal.store.Task;
import org.potentia.model.BadInputException;
import org.potentia.store.Permission;
import org.potentia.store.Status;
import org.potentia.sweep.SweepOptions.Parsed;
import org.potentia.table.Table;

/**
 * The jobs of a sweep file: the command {@code sweep} calls this. Its methods take that command's
 * options, as {@code Power} takes those of {@code estimate}: {@code out}, {@code overwrite}, {@code
 * threads}, {@code checkpoint-seconds} and {@code spark}.
 */
public final class Sweep {
  private static final List<Option<?, ?>> OPTIONS =
      List.of(
          OptionTable.OUT,
          OptionTable.OVERWRITE,
          OptionTable.THREADS,
          OptionTable.CHECKPOINT_SECONDS,
          OptionTable.SPARK);

  private final SweepFile file;
  private final SweepOptions keys;
  private final Combinations combinations;
  private final Subjects subjects = new Subjects();

  private Sweep(SweepOptions keys) {
    this.file = keys.file();
    this.keys = keys;
    this.combinations = new Combinations(file);
  }

  /**
   * Reads a YAML file, in Potentia's own dialect or in POWERplay's.
   *
   * @throws BadInputException with the line, if it does not describe a sweep
   */
  public static Sweep read(Path file) {
    return new Sweep(new SweepOptions(SweepFile.read(file)));
  }

  /** The threads that the file asks for, or else all. */
  public int threads() {
    return keys.threads();
  }

  /**
   * Checks every job, then does those that the folder {@code out} lacks. A job that fails is in the
   * status.
   *
   * @throws BadInputException before anything is written, for a mistake in the file or a model
   */
  public Status run(Map<String, ? extends @Nullable Object> options, Monitor monitor) {
    var arguments = new Arguments(OPTIONS, options);
    WorkerPool local = local(arguments, monitor);
    try (WorkerPool workerPool =
        arguments.given(OptionTable.SPARK).map(Sweep::cluster).orElse(local)) {
      Path out =
          arguments
              .given(OptionTable.OUT)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "a sweep needs a folder for its results; add --out DIR"));
      var session = Session.of(workerPool, arguments, monitor);
      return Uncheck.get(() -> run(out, arguments.get(OptionTable.OVERWRITE), session));
    }
  }

  private WorkerPool local(Arguments arguments, Monitor monitor) {
    int threads =
        arguments.given(OptionTable.THREADS).isPresent() ? arguments.threads() : threads();
    VectorSupport.advice().ifPresent(monitor::note);
    return WorkerPool.local(threads);
  }

  private static WorkerPool cluster(String master) {
    return ServiceLoader.load(Cluster.class)
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "--spark needs potentia-spark.jar and Spark on the class path; start it with"
                        + " scripts/potentia or spark-submit, as docs/clusters.md shows"))
        .workerPool(master);
  }

  private Status run(Path out, boolean overwrite, Session session) throws IOException {
    RunFolder.requireIdle(out);
    Checkpoints checkpoints = RunFolder.checkpoints(out, session.notes());
    var runner = new Runner(combinations.size(), session, checkpoints);
    var identity = new ContentHash();
    Map<String, String> modelHashes = new HashMap<>();
    var columns = new SweepColumns(combinations.labels(0).keySet());
    Set<Object> inputs = new HashSet<>(file.possibleInputs());
    check(
            session.notes(),
            (job, task) -> {
              runner.enlist(job, task);
              modelHashes.computeIfAbsent(
                  Task.modelId(task.subject()), _ -> task.subject().model().hash());
              inputs.addAll(task.settings().rewards().files());
              columns.add(task);
              identity.add(
                  List.of(
                      combinations.describe(job), task.name() + Task.variablesId(task.subject())));
            })
        .forEach((job, fault) -> runner.fail(job, failure(job, fault)));
    try (RunFolder folder = RunFolder.open(out, Permission.of(overwrite, inputs));
        var results =
            new SweepResults(
                folder, combinations, columns, identity.hex(), runner, session.notes())) {
      boolean hasModels = true;
      for (Map.Entry<String, String> model : modelHashes.entrySet()) {
        hasModels &= folder.claimModel(model.getKey(), model.getValue());
      }
      if (hasModels && runner.isStored() && results.arePublished()) {
        runner.skipStored();
      } else {
        complete(runner, results, folder);
      }
      folder.writeStatus(runner.status());
      results.noteCrossings();
      return runner.status();
    }
  }

  private void complete(Runner runner, SweepResults results, RunFolder folder) throws IOException {
    try {
      runner.run(jobs(results), folder);
    } catch (CancellationException e) {
      results.refresh();
      throw e;
    }
    results.publish();
  }

  /**
   * Checks every job, and times a few samples of each. Nothing is written. Work that is stored in
   * {@code out} counts as done.
   *
   * @return a row for each job, with its time and memory
   */
  public Table forecast(Map<String, ? extends @Nullable Object> options, Monitor monitor) {
    var arguments = new Arguments(OPTIONS, options);
    var session = Session.of(local(arguments, monitor), arguments, monitor);
    return Uncheck.get(() -> forecast(arguments.given(OptionTable.OUT).orElse(null), session));
  }

  private Table forecast(@Nullable Path out, Session session) throws IOException {
    var forecast =
        new Forecast(
            combinations,
            out == null ? Checkpoints.NONE : RunFolder.checkpoints(out, session.notes()),
            session.workerPool().threads());
    check(
            session.notes(),
            (job, task) -> {
              task.job().notes().forEach(session.notes());
              forecast.add(job, task);
            })
        .forEach((job, fault) -> session.notes().accept(failure(job, fault)));
    return forecast.table();
  }

  /**
   * Plans every job. A value that suits some jobs and not others, such as a solver that needs a
   * deterministic model, fails only those. Any other fault is the file's, and is thrown.
   */
  private SortedMap<Integer, BadInputException> check(
      Consumer<String> notes, IOBiConsumer<Integer, Task> visitor) throws IOException {
    SortedMap<Integer, BadInputException> faults = new TreeMap<>();

    for (int job = 0; job < combinations.size(); job++) {
      Parsed parsed = parse(job);
      Subject subject = subject(job, parsed);
      String model = combinations.labels(job).get(SweepFile.MODEL) + ": ";
      subject.model().notes().forEach(note -> notes.accept(model + note));
      try {
        visitor.accept(job, task(parsed, subject));
      } catch (BadInputException | NoRoomError e) {
        // Without its cause, which a million jobs could not all keep.
        var fault = new BadInputException(String.valueOf(e.getMessage()));
        faults.put(
            job, fault.about(e instanceof BadInputException bad ? bad.keys() : List.of("kernel")));
      }
    }
    combinations.refuseHopeless(faults);
    return faults;
  }

  private Parsed parse(int job) {
    return placing(job, () -> keys.parse(combinations.texts(job)));
  }

  private Subject subject(int job, Parsed parsed) {
    return placing(
        job, () -> subjects.get(combinations.model(job), parsed.source(), parsed.reading()));
  }

  /** Takes a step whose fault is the file's, and gives that fault its line. */
  private <T> T placing(int job, Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw combinations.place(job, e);
    }
  }

  private Task task(Parsed parsed, Subject subject) {
    return Estimation.task(subject, keys.recipe(parsed, subject.model()));
  }

  private String failure(int job, Throwable cause) {
    String reason =
        switch (cause) {
          case BadInputException _, NoRoomError _ -> String.valueOf(cause.getMessage());
          case OutOfMemoryError _ ->
              "out of memory; give Java a larger heap, or use fewer --threads";
          default -> cause.toString();
        };
    return "job " + (job + 1) + " (" + combinations.describe(job) + ") failed: " + reason;
  }

  private Runner.Jobs jobs(SweepResults results) {
    return new Runner.Jobs() {

      @Override
      public Task task(int job) {
        Parsed parsed = parse(job);
        return Sweep.this.task(parsed, subject(job, parsed));
      }

      @Override
      public void finished(int job, FinishedJob outcome) throws IOException {
        results.add(job, outcome);
      }

      @Override
      public String failed(int job, Throwable cause) {
        return failure(job, cause);
      }

      @Override
      public void watch() throws IOException {
        results.publishWhenDue();
      }
    };
  }
}
