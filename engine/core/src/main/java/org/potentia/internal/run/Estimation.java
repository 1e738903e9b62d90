package org.potentia.internal.run;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.ReachCrossings;
import org.potentia.internal.store.Checkpoints;
import org.potentia.internal.store.Destination;
import org.potentia.internal.store.JobName;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.RunFacts;
import org.potentia.internal.store.RunFolder;
import org.potentia.internal.store.RunFolder.Displace;
import org.potentia.internal.store.SampleArrays;
import org.potentia.internal.store.SampleFiles;
import org.potentia.internal.store.Task;
import org.potentia.internal.theory.CompareRecipe;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/** Recipes on one model, whose tables make one: an estimate at several discounts, for example. */
public final class Estimation {
  private final Subject subject;
  private final List<Task> tasks;
  private final Map<Integer, FinishedJob> finishedJobs = new ConcurrentSkipListMap<>();
  private double seconds;

  /** Checks every recipe against the model, and plans the work. */
  public Estimation(Subject subject, List<? extends Recipe> recipes) {
    this.subject = subject;
    this.tasks = recipes.stream().map(recipe -> task(subject, recipe)).toList();
  }

  /** A recipe's job, under the name that its options give it. */
  public static Task task(Subject subject, Recipe recipe) {
    return new Task(subject, recipe, StoredOptions.of(recipe));
  }

  /** Runs, and stores nothing. */
  public Table run(Session session) throws IOException {
    complete(session, Checkpoints.NONE, null);
    return table();
  }

  /**
   * Goes on from what the folder holds, and stores the results there.
   *
   * @param saveSamples whether to write every sample's rewards and POWER as well
   */
  public Table run(Session session, Destination destination, boolean saveSamples)
      throws IOException {
    var arrays = new SampleArrays(destination.folder(), tasks.getFirst());
    List<Path> files =
        new ArrayList<>(List.of(destination.folder().resolve(tableName(destination))));
    if (saveSamples) {
      files.addAll(arrays.all());
    }
    try (RunFolder folder =
        destination
            .with(tasks.getFirst().describe())
            .open(
                subject,
                tasks.getFirst().settings().rewards().files(),
                files,
                stored -> supersedes(stored, saveSamples))) {
      Optional<StoredRun> stored = folder.stored();
      Optional<StoredRun> same = stored.filter(run -> names(run).equals(names()));
      boolean outdated = stored.stream().flatMap(run -> names(run).stream()).anyMatch(this::redoes);
      if (outdated) {
        session.notes().accept(Checkpoints.OUTDATED);
      }
      Displace displace =
          outdated ? Displace.ALL : same.isPresent() ? Displace.REPORT : Displace.REST;
      boolean wholeArrays = saveSamples && arrays.areWhole(folder);
      Runner runner;
      if (saveSamples && (same.isEmpty() || !wholeArrays)) {
        try (var samples = new SampleFiles(folder, tasks, session.notes())) {
          samples.adopt(stored.filter(_ -> wholeArrays).map(StoredRun::jobs).orElse(List.of()));
          runner = complete(session, samples, folder);
          if (!outdated) {
            samples.deleteArrays();
          }
          store(destination, folder, displace, session);
          samples.finish(records());
        }
      } else {
        runner = complete(session, RunFolder.checkpoints(folder.root(), session.notes()), folder);
        if (same.filter(StoredRun::isCurrent)
            .filter(StoredRun::isIntact)
            .filter(this::hasVariables)
            .isEmpty()) {
          store(destination, folder, displace, session);
        } else {
          folder.writeModel(destination.source(), subject);
        }
      }
      folder.writeStatus(runner.status());
      return table();
    }
  }

  public List<Task> tasks() {
    return tasks;
  }

  /** In the order of the recipes. */
  public List<FinishedJob> finished() {
    return List.copyOf(finishedJobs.values());
  }

  private String tableName(Destination destination) {
    Recipe first = tasks.getFirst().recipe();
    return (first instanceof CompareRecipe
            ? destination.command()
            : first.settings().table().name().toLowerCase(Locale.ROOT))
        + ".csv";
  }

  /** Whether a stored job is an earlier revision of one of these. */
  private boolean redoes(JobName stored) {
    return tasks.stream().anyMatch(task -> task.outdatedSeries().contains(stored.series()));
  }

  /** Variables that no option uses are in the table, though they leave the tallies as they are. */
  private boolean hasVariables(StoredRun stored) {
    return Task.variablesId(subject).equals(stored.facts().getOrDefault(RunFacts.VARIABLES_ID, ""));
  }

  private List<JobName> names() {
    return tasks.stream().map(Task::name).toList();
  }

  private static List<JobName> names(StoredRun stored) {
    return stored.jobs().stream().map(JobRecord::name).toList();
  }

  /** Whether nothing would be lost: this run has every sample of the stored one, or keeps it. */
  private boolean supersedes(StoredRun stored, boolean saveSamples) {
    List<JobName> names = names();
    List<JobName> earlier = names(stored);
    return earlier.stream().anyMatch(this::redoes)
        || (earlier.stream().allMatch(old -> names.stream().anyMatch(name -> name.covers(old)))
            && (saveSamples || names.equals(earlier) || !stored.hasSamples()));
  }

  private Runner complete(Session session, Checkpoints checkpoints, @Nullable RunFolder folder)
      throws IOException {
    var jobs =
        new Runner.Jobs() {
          @Override
          public Task task(int index) {
            return tasks.get(index);
          }

          @Override
          public void finished(int index, FinishedJob finished) {
            finishedJobs.put(index, finished);
          }
        };
    var runner = new Runner(tasks.size(), session, checkpoints);
    for (int i = 0; i < tasks.size(); i++) {
      runner.enlist(i, tasks.get(i));
    }
    runner.run(jobs, folder);
    seconds = runner.seconds();
    ReachCrossings.notes(table()).forEach(session.notes());
    long done = runner.status().samples();
    session.monitor().progress(done, done);
    return runner;
  }

  private Table table() {
    return Table.concat(finishedJobs.values().stream().map(FinishedJob::table).toList());
  }

  private List<JobRecord> records() {
    return finishedJobs.values().stream().map(finished -> finished.record(Map.of())).toList();
  }

  private void store(Destination destination, RunFolder folder, Displace displace, Session session)
      throws IOException {
    List<JobRecord> records = records();
    Map<String, Object> facts = merged(records, JobRecord::method);
    facts.put("samples", records.stream().map(JobRecord::samples).reduce(0L, Math::max));
    facts.put("seconds", seconds);
    if (!Task.variablesId(subject).isEmpty()) {
      facts.put(RunFacts.VARIABLES_ID, Task.variablesId(subject));
    }
    Table table = table();
    List<String> texts = tasks.getFirst().header(table).texts();
    if (!texts.isEmpty()) {
      facts.put(RunFacts.TEXT_COLUMNS, texts);
    }
    facts.put("jobs", records.stream().map(JobRecord::toJson).toList());

    destination
        .with(merged(records, JobRecord::settings))
        .store(folder, subject, tableName(destination), table, facts, displace, session.notes());
  }

  /** For each key, the value on which the jobs agree, or else the list of their values. */
  private static Map<String, Object> merged(
      List<JobRecord> records, Function<JobRecord, Map<String, Object>> part) {
    List<Map<String, Object>> maps = records.stream().map(part).toList();
    var merged = new LinkedHashMap<String, Object>();
    for (String key : maps.stream().flatMap(map -> map.keySet().stream()).distinct().toList()) {
      List<Object> values =
          maps.stream().map(map -> map.get(key)).filter(Objects::nonNull).distinct().toList();
      merged.put(key, JobRecord.oneOrAll(values));
    }
    return merged;
  }
}
