package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Variable;

/** Results of one kind, and the ways to make figures of them. */
record Results(List<Result> all) {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  long rowsOnMaps() {
    return all.stream().filter(result -> result.floor().isPresent()).mapToLong(Result::size).sum();
  }

  Results where(Predicate<Result> test) {
    return new Results(all.stream().filter(test).toList());
  }

  Results map(UnaryOperator<Result> change) {
    return new Results(all.stream().map(change).toList());
  }

  /** The values that each of some variables has in any result. */
  Map<String, List<String>> values(Function<Rows, List<Variable>> variables) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    all.stream()
        .flatMap(result -> variables.apply(result.rows()).stream())
        .forEach(
            variable ->
                values
                    .computeIfAbsent(variable.name(), _ -> new LinkedHashSet<>())
                    .addAll(variable.values()));
    Map<String, List<String>> lists = new LinkedHashMap<>();
    values.forEach(
        (name, each) -> lists.put(name, each.stream().filter(value -> !value.isEmpty()).toList()));
    return lists;
  }

  /** The positions of each slider, and the values of each variable. */
  Map<String, List<String>> choices() {
    Map<String, Set<String>> positions = new LinkedHashMap<>();
    all.forEach(
        result ->
            result
                .setting()
                .forEach(
                    (key, value) ->
                        positions.computeIfAbsent(key, _ -> new LinkedHashSet<>()).add(value)));
    Map<String, List<String>> choices = new LinkedHashMap<>();
    positions.forEach((key, values) -> choices.put(key, List.copyOf(values)));
    values(Rows::variables).forEach(choices::putIfAbsent);
    return choices;
  }

  /** Each result that has the variable, divided into one for each of these values. */
  Results split(String name, List<String> values) {
    List<Result> parts = new ArrayList<>();
    for (Result result : all) {
      Variable variable =
          result.setting().containsKey(name) ? null : result.rows().variable(name).orElse(null);
      if (variable == null) {
        parts.add(result);
        continue;
      }
      values.stream()
          .filter(variable.values()::contains)
          .forEach(value -> parts.add(result.at(variable, value)));
    }
    return new Results(parts);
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
        .flatMap(
            result ->
                result.setting().keySet().stream()
                    .filter(key -> !result.subtitle().hasVariable(key)))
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
    List<CurveData> series = new ArrayList<>();
    apartFrom(axis)
        .forEach(
            (others, members) -> {
              members.sort(Comparator.comparingDouble(member -> CurveData.place(member, axis)));
              series.add(new CurveData(axis, others, members));
            });
    return series;
  }

  /** The results in groups that differ in one setting alone, by the others. */
  Map<Map<String, String>, List<Result>> apartFrom(String key) {
    Map<Map<String, String>, List<Result>> groups = new LinkedHashMap<>();
    for (Result result : all) {
      var others = new LinkedHashMap<>(result.setting());
      others.remove(key);
      groups.computeIfAbsent(others, _ -> new ArrayList<>()).add(result);
    }
    return groups;
  }
}
