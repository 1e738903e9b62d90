package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Network;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.StoredModel;
import org.potentia.internal.store.StoredRun;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

/** A run's results by job, and the ways to make figures of them. */
public record Results(List<Result> all) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  /** These are in every subtitle, and are the first choices for a slider. */
  private static final List<String> MAIN_SETTINGS = List.of("model", "gamma", "correlation");

  private record Shape(Optional<Floor> floor, Optional<Mdp> graph, String source) {
    static Shape of(StoredModel model, Table rows) {
      Optional<Floor> floor = Floor.of(rows, model.grid());
      boolean small = floor.isEmpty() && model.stateCount() <= Network.MAX_NODES;
      return new Shape(floor, small ? model.mdp() : Optional.empty(), model.source());
    }
  }

  public static Results of(StoredRun run) {
    Table table = run.table();
    List<JobRecord> jobs = run.jobs();
    // Rows are matched to jobs by their places alone.
    if (!run.isIntact()) {
      throw new BadInputException(
          run.tableFile()
              + " has changed since it was written; move it, and repeat its command to restore it");
    }
    if (jobs.isEmpty() || jobs.stream().mapToLong(JobRecord::rows).sum() != table.rows().size()) {
      throw new BadInputException(
          run.tableFile()
              + " does not hold the rows that run.json lists; run the command that wrote it again");
    }
    List<Map<String, String>> settings = jobs.stream().map(Results::settingsOf).toList();
    List<String> sliders = sliders(settings);
    Map<List<Object>, Shape> shapes = new HashMap<>();
    List<Result> results = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < jobs.size(); i++) {
      JobRecord job = jobs.get(i);
      Table rows = table.slice(first, first + (int) job.rows());
      first += (int) job.rows();
      // Which rows a model has can depend on settings, such as whether two agents may overlap.
      Shape shape =
          shapes.computeIfAbsent(
              List.of(job.modelId(), job.rows()), _ -> Shape.of(run.model(job.modelId()), rows));
      Map<String, String> setting = select(settings.get(i), sliders);
      Map<String, String> shown =
          new LinkedHashMap<>(
              Map.of("model", run.facts().getOrDefault("model", shape.source).toString()));
      shown.putAll(select(settings.get(i), MAIN_SETTINGS));
      shown.putAll(setting);
      shown.put("samples", String.format(Locale.ROOT, "%,d", job.samples()));
      long undecided = Result.mostUndecided(rows);
      if (undecided > 0) {
        shown.put(Result.UNDECIDED, Math.ceilDiv(100 * undecided, job.samples()) + "%");
      }
      results.add(new Result(rows, new Subtitle(shown), setting, shape.floor, shape.graph));
    }
    return new Results(results);
  }

  private static Map<String, String> settingsOf(JobRecord job) {
    var settings = new LinkedHashMap<String, String>();
    for (Map<String, Object> part : List.of(job.labels(), job.settings())) {
      part.forEach(
          (key, value) ->
              settings.putIfAbsent(
                  key, value instanceof Double number ? Labels.plain(number) : value.toString()));
    }
    return settings;
  }

  /** The settings that tell the jobs apart, less those that are constant or follow from others. */
  private static List<String> sliders(List<Map<String, String>> settings) {
    Set<String> keys = new LinkedHashSet<>(MAIN_SETTINGS);
    settings.forEach(setting -> keys.addAll(setting.keySet()));
    long jobs = settings.stream().distinct().count();
    List<String> kept = new ArrayList<>(keys);
    for (String key : List.copyOf(keys).reversed()) {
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

  public long rowsOnMaps() {
    return all.stream().filter(result -> result.floor().isPresent()).mapToLong(Result::size).sum();
  }

  Results where(Predicate<Result> test) {
    return new Results(all.stream().filter(test).toList());
  }

  /** A figure with a view of each result. */
  Figure each(String name, String caption, Function<Result, Chart> chart) {
    return new Figure(
        name,
        caption,
        all.stream().map(one -> new Figure.View(one.setting(), () -> chart.apply(one))).toList());
  }

  /** The settings that vary and are numbers, against which results can be plotted. */
  List<String> axes() {
    return all.stream()
        .flatMap(result -> result.setting().keySet().stream())
        .distinct()
        .filter(key -> !key.equals("model"))
        .filter(
            key ->
                all.stream()
                    .allMatch(one -> NUMBER.matcher(one.setting().getOrDefault(key, "")).matches()))
        .toList();
  }

  /** A figure with a view of each series along an axis. */
  Figure along(String axis, String name, String caption, Function<CurveData, Chart> chart) {
    return new Figure(
        name + "-by-" + axis,
        caption,
        series(axis).stream()
            .map(one -> new Figure.View(one.setting(), () -> chart.apply(one)))
            .toList());
  }

  /** The results in series along an axis, one for each combination of the other settings. */
  List<CurveData> series(String axis) {
    Map<Map<String, String>, List<Result>> groups = new LinkedHashMap<>();
    for (Result result : all) {
      var others = new LinkedHashMap<>(result.setting());
      others.remove(axis);
      groups.computeIfAbsent(others, _ -> new ArrayList<>()).add(result);
    }
    List<CurveData> series = new ArrayList<>();
    groups.forEach(
        (others, members) -> {
          members.sort(Comparator.comparingDouble(member -> CurveData.place(member, axis)));
          series.add(new CurveData(axis, others, members));
        });
    return series;
  }
}
