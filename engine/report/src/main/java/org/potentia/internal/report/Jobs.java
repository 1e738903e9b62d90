package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.StoredModel;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/** A table of results, divided among the jobs that made it. */
record Jobs(Table table, List<Job> all) {
  /** These are in every subtitle, and are the first choices for a slider. */
  private static final List<String> MAIN_SETTINGS = List.of("model", "gamma", "correlation");

  /** A job's rows, with its model and all its settings. */
  record Job(Table rows, String modelId, Scene scene, Map<String, String> settings, long samples) {}

  static Jobs of(StoredRun run) {
    List<JobRecord> records = run.jobs();
    Map<String, StoredModel> models = new HashMap<>();
    records.forEach(job -> models.computeIfAbsent(job.modelId(), run::model));
    Table table = run.table();
    // Rows are matched to jobs by their places alone.
    if (!run.isIntact()) {
      throw new BadInputException(
          run.tableFile()
              + " has changed since it was written; move it, and repeat its command to restore it");
    }
    if (records.isEmpty()
        || records.stream().mapToLong(JobRecord::rows).sum() != table.rows().size()) {
      throw new BadInputException(
          run.tableFile()
              + " does not hold the rows that run.json lists; run the command that wrote it again");
    }
    // A setting that is a list differs between the jobs, whose own records then have it.
    var shared = new LinkedHashMap<>(run.settings());
    shared.values().removeIf(List.class::isInstance);
    Map<String, Scene> scenes = new HashMap<>();
    List<Job> jobs = new ArrayList<>();
    int first = 0;
    for (JobRecord job : records) {
      StoredModel model = Objects.requireNonNull(models.get(job.modelId()));
      Map<String, String> settings =
          SettingTexts.of(
              List.of(
                  job.labels(),
                  Map.of("model", run.facts().getOrDefault("model", model.source())),
                  job.settings(),
                  shared));
      jobs.add(
          new Job(
              table.slice(first, first + (int) job.rows()),
              job.modelId(),
              scenes.computeIfAbsent(job.modelId(), _ -> Scene.of(model)),
              settings,
              job.samples()));
      first += (int) job.rows();
    }
    return new Jobs(table, jobs);
  }

  /** For a table in memory, whose jobs differ in their discounts and correlations. */
  static Jobs of(Table table, Model model, Map<String, ?> settings) {
    Scene scene = Scene.of(model);
    List<String> keys = MAIN_SETTINGS.stream().skip(1).filter(table.columns()::contains).toList();
    List<Job> jobs = new ArrayList<>();
    for (Table rows : table.runs(keys)) {
      var own = new LinkedHashMap<String, Object>();
      keys.forEach(key -> own.put(key, rows.number(0, key)));
      long samples = rows.columns().contains("samples") ? (long) rows.number(0, "samples") : 0;
      jobs.add(new Job(rows, "", scene, SettingTexts.of(List.of(own, settings)), samples));
    }
    return new Jobs(table, jobs);
  }

  /** The results of each kind of table, since a sweep may have several. */
  Map<Kind, Results> byKind() {
    Map<Kind, List<Job>> groups = new EnumMap<>(Kind.class);
    all.forEach(
        job ->
            Kind.of(job.rows)
                .ifPresent(kind -> groups.computeIfAbsent(kind, _ -> new ArrayList<>()).add(job)));
    Map<Kind, Results> results = new EnumMap<>(Kind.class);
    groups.forEach((kind, jobs) -> results.put(kind, results(kind, jobs)));
    return results;
  }

  private static Results results(Kind kind, List<Job> jobs) {
    List<String> sliders = sliders(jobs.stream().map(Job::settings).toList());
    List<String> models =
        jobs.stream().map(job -> job.settings.getOrDefault("model", "")).distinct().toList();
    boolean namesDiffer =
        models.stream().map(SettingTexts::fileName).distinct().count() == models.size();
    Map<List<Object>, Rows> known = new HashMap<>();
    List<Result> results = new ArrayList<>();
    for (Job job : jobs) {
      // Which rows a model has can depend on settings, such as --where.
      List<Object> key = new ArrayList<>(List.of(job.modelId));
      Map<String, String> variables = ShownVariables.columns(job, kind);
      Rows.keyColumns(job.rows, kind, variables)
          .forEach(column -> key.add(List.of(column, job.rows.texts(column))));
      Rows rows = known.computeIfAbsent(key, _ -> Rows.of(job.rows, kind, job.scene, variables));
      Map<String, String> setting = select(job.settings, sliders);
      Map<String, String> shown = select(job.settings, MAIN_SETTINGS);
      shown.putAll(setting);
      shown.putAll(SettingTexts.unusual(job.settings));
      shown.computeIfPresent(
          "model", (_, path) -> namesDiffer ? SettingTexts.fileName(path) : path);
      shown.remove("samples");
      // A comparison of long-run outcomes has no discount.
      if (!Rows.isFilled(job.rows, "gamma")) {
        shown.remove("gamma");
      }
      if (job.samples > 0) {
        shown.put("samples", String.format(Locale.ROOT, "%,d", job.samples));
        long undecided = Result.mostUndecided(job.rows);
        if (undecided > 0) {
          shown.put(Result.UNDECIDED, Long.toString(Math.ceilDiv(100 * undecided, job.samples)));
        }
      }
      results.add(new Result(job.rows, rows, new Subtitle(shown), setting));
    }
    return new Results(results);
  }

  /** The settings that tell the jobs apart, less those that are constant or follow from others. */
  private static List<String> sliders(List<Map<String, String>> settings) {
    Set<String> keys = new LinkedHashSet<>(MAIN_SETTINGS);
    settings.forEach(setting -> keys.addAll(setting.keySet()));
    long jobs = settings.stream().distinct().count();
    List<String> kept = new ArrayList<>(keys);
    kept.removeIf(
        key ->
            settings.stream().map(setting -> setting.getOrDefault(key, "")).distinct().count()
                == 1);
    for (String key : List.copyOf(kept).reversed()) {
      List<String> others = kept.stream().filter(other -> !other.equals(key)).toList();
      if (settings.stream().map(setting -> select(setting, others)).distinct().count() == jobs) {
        kept.remove(key);
      }
    }
    return kept;
  }

  private static Map<String, String> select(Map<String, String> setting, List<String> keys) {
    var selected = new LinkedHashMap<String, String>();
    keys.stream().filter(setting::containsKey).forEach(key -> selected.put(key, setting.get(key)));
    return selected;
  }
}
