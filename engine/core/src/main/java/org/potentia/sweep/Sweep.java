package org.potentia.sweep;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SequencedSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Subject;
import org.potentia.lanes.NoRoomError;
import org.potentia.model.BadInputException;
import org.potentia.model.ContentHash;
import org.potentia.run.Outcome;
import org.potentia.run.Runner;
import org.potentia.run.Session;
import org.potentia.store.Checkpoints;
import org.potentia.store.Permission;
import org.potentia.store.RunFolder;
import org.potentia.store.Status;
import org.potentia.store.Task;
import org.potentia.table.Table;

/** The jobs of a sweep file. */
public final class Sweep {
  private final SweepFile file;
  private final Interpreter interpreter;
  private final Combinations combinations;
  private final Subjects subjects = new Subjects();

  public Sweep(SweepFile file, Interpreter interpreter) {
    this.file = file;
    this.interpreter = interpreter;
    this.combinations = new Combinations(file, interpreter::shapesModel);
  }

  /**
   * Checks every job, then does those that the folder lacks. A job that fails is in the status.
   *
   * @param overwrite whether other results, and files under the names of its own, may be replaced
   * @throws BadInputException before anything is written, for a mistake in the file or a model
   */
  public Status run(Path out, boolean overwrite, Session session) throws IOException {
    RunFolder.requireIdle(out);
    Checkpoints checkpoints = RunFolder.checkpoints(out, session.notes());
    var runner = new Runner(combinations.size(), session, checkpoints);
    var identity = new ContentHash();
    Map<String, String> modelHashes = new HashMap<>();
    SequencedSet<String> columns = new LinkedHashSet<>();
    check(
            session.notes(),
            (job, task) -> {
              runner.enlist(job, task);
              modelHashes.computeIfAbsent(
                  Task.modelId(task.subject()), _ -> task.subject().model().hash());
              columns.addAll(task.blankTable().columns());
              identity.add(List.of(combinations.describe(job), task.name().toString()));
            })
        .forEach((job, fault) -> runner.fail(job, failure(job, fault)));
    try (RunFolder folder = RunFolder.open(out, Permission.of(overwrite, file.possibleInputs()));
        var results =
            new Results(folder, combinations, columns, identity.hex(), runner, session.notes())) {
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
      return runner.status();
    }
  }

  private void complete(Runner runner, Results results, RunFolder folder) throws IOException {
    try {
      runner.run(new Jobs(results), folder);
    } catch (CancellationException e) {
      results.refresh();
      throw e;
    }
    results.publish();
  }

  /**
   * Checks every job, and times a few samples of each. Nothing is written.
   *
   * @param out the folder whose stored work counts as done, if any
   * @return a row for each job, with its time and memory
   */
  public Table forecast(@Nullable Path out, Session session) throws IOException {
    var forecast =
        new Forecast(
            combinations,
            out == null ? Checkpoints.NONE : RunFolder.checkpoints(out, session.notes()),
            session.workforce().threads());
    check(
            session.notes(),
            (job, task) -> {
              task.job().notes().forEach(session.notes());
              forecast.add(job, task);
            })
        .forEach((job, fault) -> session.notes().accept(failure(job, fault)));
    return forecast.table();
  }

  private interface Visitor {
    void visit(int job, Task task) throws IOException;
  }

  /**
   * Plans every job. A value that suits some jobs and not others, such as a solver that needs a
   * deterministic model, fails only those. Any other fault is the file's, and is thrown.
   */
  private SortedMap<Integer, BadInputException> check(Consumer<String> notes, Visitor visitor)
      throws IOException {
    SortedMap<Integer, BadInputException> faults = new TreeMap<>();
    var failed = new BitSet();
    for (int job = 0; job < combinations.size(); job++) {
      Subject subject = subject(job);
      String model = combinations.labels(job).get(SweepFile.MODEL) + ": ";
      subject.model().notes().forEach(note -> notes.accept(model + note));
      try {
        visitor.visit(job, task(job, subject));
      } catch (BadInputException | NoRoomError e) {
        faults.put(job, new BadInputException(String.valueOf(e.getMessage())));
        failed.set(job);
      }
    }
    OptionalInt hopeless = combinations.hopeless(failed);
    if (hopeless.isPresent()) {
      int job = hopeless.getAsInt();
      throw combinations.place(job, faults.tailMap(job).firstEntry().getValue());
    }
    return faults;
  }

  private Subject subject(int job) {
    try {
      return subjects.get(combinations.model(job), interpreter.source(combinations.texts(job)));
    } catch (BadInputException e) {
      throw combinations.place(job, e);
    }
  }

  private Task task(int job, Subject subject) {
    return new Task(subject, interpreter.recipe(combinations.texts(job), subject.model()));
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

  private final class Jobs implements Runner.Jobs {
    private final Results results;

    Jobs(Results results) {
      this.results = results;
    }

    @Override
    public Task task(int job) {
      return Sweep.this.task(job, subject(job));
    }

    @Override
    public void finished(int job, Outcome outcome) throws IOException {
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
  }
}
