package org.potentia.internal.report;

import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Estimates;

/** The results at one value of a setting or variable, less those at another, row by row. */
record Differences(String key, String first, String second) {
  /** One for each combination of the other settings, with the rows that both sides have. */
  Results of(Results results, PlottedColumn measure) {
    List<Result> differences = new ArrayList<>();
    results
        .split(key, List.of(first, second))
        .apartFrom(key)
        .forEach(
            (others, group) ->
                at(group, first)
                    .ifPresent(
                        one ->
                            at(group, second)
                                .ifPresent(
                                    other ->
                                        differences.add(subtract(one, other, measure, others)))));
    return new Results(differences).where(result -> result.size() > 0);
  }

  private Optional<Result> at(List<Result> group, String value) {
    return group.stream()
        .filter(result -> value.equals(result.setting().get(key)))
        .findFirst()
        .map(
            side ->
                side.subtitle().hasVariable(key) ? side.withRows(side.rows().without(key)) : side);
  }

  private Result subtract(
      Result whole, Result other, PlottedColumn measure, Map<String, String> setting) {
    Object2IntMap<String> places = other.places();
    Result one = whole.where(row -> places.containsKey(whole.name(row)));
    int[] match = IntStream.range(0, one.size()).map(row -> places.getInt(one.name(row))).toArray();
    Estimates a = one.estimates(measure);
    Estimates b = other.estimates(measure);
    Rows rows = one.rows().withAbsorbing(row -> a.isAbsorbing(row) || b.isAbsorbing(match[row]));
    var differences =
        new Estimates(
            column(one, row -> a.value(row) - b.value(match[row])),
            column(one, row -> a.low(row) - b.high(match[row])),
            column(one, row -> a.high(row) - b.low(match[row])),
            column(one, row -> (double) a.states(row)),
            rows.absorbing(),
            measure.is(PlottedColumn.Trait.SUMMED));
    Subtitle common = Subtitle.common(List.of(one.subtitle(), other.subtitle()));
    String sides =
        first + " minus " + (key.equals("model") ? "" : Subtitle.symbol(key) + " = ") + second;
    Subtitle subtitle =
        one.subtitle().hasVariable(key) ? common.withVariable(key, sides) : common.with(key, sides);
    return new Result(
        one.withEstimates(measure, differences, rows).table(), rows, subtitle, setting);
  }

  private static double[] column(Result result, IntToDoubleFunction number) {
    return IntStream.range(0, result.size()).mapToDouble(number).toArray();
  }
}
