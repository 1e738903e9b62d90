package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Figure;

/** Figures of two agents. */
public final class PairFigures {
  private static final int MAX_POINTS = 3000;
  private static final String BASELINE = "H's baseline";

  /** The standard errors in half a 95% interval. */
  private static final double Z = 1.96;

  private PairFigures() {}

  public static List<Figure> of(Results results) {
    List<PlottedColumn> agents = List.of(PlottedColumn.POWER_H, PlottedColumn.POWER_A);
    List<Figure> figures = new ArrayList<>();
    agents.forEach(agent -> figures.add(PowerFigures.estimates(results, agent)));
    agents.forEach(agent -> figures.add(PowerFigures.ranking(results, agent)));
    figures.add(
        results.each(
            "h-against-a",
            "A point for each joint state, or for "
                + MAX_POINTS
                + " of more. Alignment is the correlation over all of them.",
            PairFigures::scatter));
    for (String axis : results.axes()) {
      figures.add(
          results
              .where(result -> result.has(PlottedColumn.ALIGNMENT))
              .along(
                  axis,
                  "alignment",
                  "The correlation of the agents' POWER across joint states, with its 95% band.",
                  PairFigures::alignment));
      figures.add(
          results.along(
              axis,
              "mean-power",
              "POWER averaged over the joint states, in bands that average their 95% intervals. H's baseline is its POWER against A's seed policy.",
              PairFigures::means));
    }
    agents.forEach(agent -> figures.add(PowerFigures.errors(results, agent)));
    return figures;
  }

  private static Chart scatter(Result result) {
    double[] h = result.numbers(PlottedColumn.POWER_H.column());
    double[] a = result.numbers(PlottedColumn.POWER_A.column());
    List<Plot.Point> points = new ArrayList<>();
    for (int row : Figure.spread(IntStream.range(0, h.length).boxed().toList(), MAX_POINTS)) {
      String tip =
          String.join(
              "\n",
              result.name(row),
              result.reading(PlottedColumn.POWER_H, row),
              result.reading(PlottedColumn.POWER_A, row));
      points.add(new Plot.Point(a[row], h[row], tip));
    }
    String alignment = Labels.digits(result.table().number(0, PlottedColumn.ALIGNMENT.column()), 2);
    Plots.Sheet sheet =
        Plots.square(
            "H against A: alignment " + alignment,
            result.subtitle().toString(),
            PlottedColumn.POWER_A.axis(),
            PlottedColumn.POWER_H.axis());
    sheet.plot().dots(Colors.BLUE, points);
    return sheet.chart();
  }

  private static Chart alignment(CurveData series) {
    PlottedColumn measure = PlottedColumn.ALIGNMENT;
    List<Plot.Span> spans =
        series.results().stream()
            .map(
                result ->
                    result.span(
                        measure,
                        0,
                        series.place(result),
                        series.heading("All joint states", result)))
            .toList();
    return series.chart(
        measure.title(), measure.axis().between(-1, 1), List.of(new Plots.Curve("", spans)));
  }

  private static Chart means(CurveData series) {
    return series.chart(
        "Mean POWER",
        PlottedColumn.POWER.axis(),
        List.of(
            mean(
                series,
                "H",
                PlottedColumn.POWER_H.column(),
                result -> average(result.halfWidths(PlottedColumn.POWER_H))),
            mean(
                series,
                "A",
                PlottedColumn.POWER_A.column(),
                result -> average(result.halfWidths(PlottedColumn.POWER_A))),
            mean(
                series,
                BASELINE,
                "baseline_h",
                result ->
                    Z * average(result.numbers("baseline_h_se"))
                        + result.table().number(0, "error_bound"))));
  }

  private static Plots.Curve mean(
      CurveData series, String name, String column, Function<Result, Double> halfWidth) {
    List<Plot.Span> spans = new ArrayList<>();
    for (Result result : series.results()) {
      double mean = average(result.numbers(column));
      double half = halfWidth.apply(result);
      String tip =
          series.heading(name, result)
              + "\n"
              + Result.reading("Mean POWER", mean, mean - half, mean + half);
      spans.add(new Plot.Span(series.place(result), mean, mean - half, mean + half, tip));
    }
    return new Plots.Curve(name, spans);
  }

  private static double average(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }
}
