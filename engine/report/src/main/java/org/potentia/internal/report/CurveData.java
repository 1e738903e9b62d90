package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.report.Plots.Curve;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.table.AlignedText;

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

  CurveData map(UnaryOperator<Result> change) {
    return new CurveData(axis, setting, results.stream().map(change).toList());
  }

  /** The start of what hovering over a curve shows. */
  String heading(String name, Result result) {
    return name + "\n" + Subtitle.symbol(axis) + " = " + result.setting().get(axis);
  }

  /** The curve of one of the last result's rows. Slip, for one, can change which rows there are. */
  Curve curve(PlottedColumn measure, int row, String label) {
    String name = results.getLast().name(row);
    return new Curve(
        label,
        results.stream()
            .flatMap(
                result ->
                    find(result, name, row).stream()
                        .mapToObj(
                            found ->
                                result.span(measure, found, place(result), heading(name, result))))
            .toList());
  }

  static OptionalInt find(Result result, String name, int likely) {
    return likely < result.size() && result.name(likely).equals(name)
        ? OptionalInt.of(likely)
        : IntStream.range(0, result.size())
            .filter(row -> result.name(row).equals(name))
            .findFirst();
  }

  /** A curve of numbers that have no intervals. */
  Curve line(String name, ToDoubleFunction<Result> number) {
    List<Plot.Span> spans = new ArrayList<>();
    for (Result result : results) {
      double value = number.applyAsDouble(result);
      spans.add(
          new Plot.Span(
              place(result),
              value,
              Double.NaN,
              Double.NaN,
              heading(name, result) + "\n" + AlignedText.rounded(value)));
    }
    return new Curve(name, spans);
  }

  Chart chart(String title, Axis values, List<Curve> curves) {
    return sheet(title, values, curves).chart();
  }

  Plots.Sheet sheet(String title, Axis values, List<Curve> curves) {
    return Plots.curves(
        title + " against " + Subtitle.symbol(axis),
        Subtitle.common(results.stream().map(Result::subtitle).toList()).without(axis).toString(),
        Axis.of(TITLES.getOrDefault(axis, axis)),
        values,
        curves);
  }
}
