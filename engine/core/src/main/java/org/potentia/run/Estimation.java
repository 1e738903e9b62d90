package org.potentia.run;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.model.Model;
import org.potentia.store.Checkpoints;
import org.potentia.store.Destination;
import org.potentia.store.JobName;
import org.potentia.store.JobRecord;
import org.potentia.store.RunFolder;
import org.potentia.store.SampleFiles;
import org.potentia.store.StoredRun;
import org.potentia.store.Task;
import org.potentia.table.Table;

/** Recipes on one model, whose tables make one: an estimate at several discounts, for example. */
public final class Estimation {
  private final Model model;
  private final List<Task> tasks;
  private final AtomicReferenceArray<Checkpoint> results;

  /** Checks every recipe against the model, and plans the work. */
  public Estimation(Model model, List<? extends Recipe> recipes) {
    var subject = new Subject(model);
    this.model = model;
    this.tasks = recipes.stream().map(recipe -> Task.of(subject, recipe)).toList();
    this.results = new AtomicReferenceArray<>(tasks.size());
  }

  /** Runs, and stores nothing. */
  public Table run(Session session) throws IOException {
    complete(session, Checkpoints.NONE, null);
    return Table.concat(tables());
  }

  /**
   * Goes on from what the folder holds, and stores the results there.
   *
   * @param saveSamples whether to write every sample's rewards and POWER as well
   */
  public Table run(Session session, Destination destination, boolean saveSamples)
      throws IOException {
    try (RunFolder folder = destination.open(stored -> supersedes(stored, saveSamples));
        SampleFiles samples =
            saveSamples ? new SampleFiles(folder, tasks, session.notes()) : null) {
      Checkpoints checkpoints =
          samples != null ? samples : RunFolder.checkpoints(folder.root(), session.notes());
      Runner runner = complete(session, checkpoints, folder);
      List<Table> tables = tables();
      List<JobRecord> records = records(tables);
      Table table = Table.concat(tables);
      String file = tasks.getFirst().settings().table().name().toLowerCase(Locale.ROOT) + ".csv";
      destination
          .with(merged(records, JobRecord::settings))
          .store(folder, model, file, table, facts(records, runner.seconds()));
      if (samples != null) {
        samples.finish(records.stream().map(JobRecord::samples).toList());
      }
      folder.writeStatus(runner.status());
      return table;
    }
  }

  /** Whether nothing would be lost: this run has every sample of the stored one. */
  private boolean supersedes(StoredRun stored, boolean saveSamples) {
    List<JobName> names = tasks.stream().map(Task::name).toList();
    List<JobName> earlier = stored.jobs().stream().map(JobRecord::name).toList();
    return earlier.stream().allMatch(old -> names.stream().anyMatch(name -> name.covers(old)))
        && (saveSamples || !stored.hasSamples() || names.equals(earlier));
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
          public void finished(int index, Task task, Checkpoint result) {
            results.set(index, result);
          }
        };
    var runner = new Runner(tasks.size(), session, checkpoints);
    for (int i = 0; i < tasks.size(); i++) {
      tasks.get(i).notes().forEach(session.notes());
      runner.enlist(i, tasks.get(i));
    }
    runner.run(jobs, folder);
    return runner;
  }

  private List<Table> tables() {
    return IntStream.range(0, tasks.size())
        .mapToObj(i -> tasks.get(i).job().table(results.get(i).total()))
        .toList();
  }

  private List<JobRecord> records(List<Table> tables) {
    return IntStream.range(0, tasks.size())
        .mapToObj(
            i -> JobRecord.of(tasks.get(i), Map.of(), results.get(i), tables.get(i).rows().size()))
        .toList();
  }

  private static Map<String, Object> facts(List<JobRecord> records, double seconds) {
    Map<String, Object> facts = merged(records, JobRecord::method);
    facts.put("samples", records.stream().map(JobRecord::samples).reduce(0L, Math::max));
    facts.put("seconds", seconds);
    facts.put("jobs", records.stream().map(JobRecord::toJson).toList());
    return facts;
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
