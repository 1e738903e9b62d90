package org.potentia.internal.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.potentia.internal.report.Plots.Curve;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;

/**
 * Results that differ in one numeric setting, in its order, and curves through them.
 *
 * @param setting the other sliders' positions
 */
record CurveData(String axis, Map<String, String> setting, List<Result> results) {
  private static final Map<String, String> TITLES =
      Map.of("gamma", "Discount γ", "correlation", "Correlation of the agents' rewards");

  static double place(Result result, String axis) {
    return Double.parseDouble(Objects.requireNonNull(result.setting().get(axis)));
  }

  double place(Result result) {
    return place(result, axis);
  }

  /** The start of what hovering over a curve shows. */
  String heading(String name, Result result) {
    return name + "\n" + Subtitle.symbol(axis) + " = " + result.setting().get(axis);
  }

  /** The curve of one of the last result's rows. */
  Curve curve(PlottedColumn measure, int row, String label) {
    String name = results.getLast().name(row);
    return new Curve(
        label,
        results.stream()
            .filter(result -> row < result.size() && result.name(row).equals(name))
            .map(result -> result.span(measure, row, place(result), heading(name, result)))
            .toList());
  }

  Chart chart(String title, Axis values, List<Curve> curves) {
    Result mostUndecided =
        Collections.max(
            results, Comparator.comparingLong(one -> Result.mostUndecided(one.table())));
    Subtitle subtitle = mostUndecided.subtitle().without(axis);
    // With a precision, each result has its own count.
    if (results.stream().map(one -> one.subtitle().settings().get("samples")).distinct().count()
        > 1) {
      subtitle = subtitle.without("samples");
    }
    return Plots.curves(
        title + " against " + Subtitle.symbol(axis),
        subtitle.toString(),
        Axis.of(TITLES.getOrDefault(axis, axis)),
        values,
        curves);
  }
}
