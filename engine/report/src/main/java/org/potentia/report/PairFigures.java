package org.potentia.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.potentia.report.chart.Chart;
import org.potentia.report.chart.Colors;
import org.potentia.report.chart.Labels;
import org.potentia.report.chart.Plot;
import org.potentia.report.export.Figure;

/** Figures of two agents. */
final class PairFigures {
  private static final int MOST_POINTS = 3000;
  private static final String BASELINE = "H's baseline";

  /** The standard errors in half a 95% interval. */
  private static final double Z = 1.96;

  private PairFigures() {}

  static List<Figure> of(Results results) {
    List<Measure> agents = List.of(Measure.POWER_H, Measure.POWER_A);
    List<Figure> figures = new ArrayList<>();
    agents.forEach(agent -> figures.add(PowerFigures.estimates(results, agent)));
    agents.forEach(agent -> figures.add(PowerFigures.ranking(results, agent)));
    figures.add(
        results.each(
            "h-against-a",
            "A point for each joint state, or for "
                + MOST_POINTS
                + " of more. Alignment is the correlation over all of them.",
            PairFigures::scatter));
    for (String axis : results.axes()) {
      figures.add(
          results
              .where(result -> result.has(Measure.ALIGNMENT))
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
    double[] h = result.numbers(Measure.POWER_H.column());
    double[] a = result.numbers(Measure.POWER_A.column());
    List<Plot.Point> points = new ArrayList<>();
    for (int row : Figure.spread(IntStream.range(0, h.length).boxed().toList(), MOST_POINTS)) {
      String tip =
          String.join(
              "\n",
              result.name(row),
              result.reading(Measure.POWER_H, row),
              result.reading(Measure.POWER_A, row));
      points.add(new Plot.Point(a[row], h[row], tip));
    }
    String alignment = Labels.digits(result.table().number(0, Measure.ALIGNMENT.column()), 2);
    Plots.Sheet sheet =
        Plots.square(
            "H against A: alignment " + alignment,
            result.subtitle().toString(),
            Measure.POWER_A.axis(),
            Measure.POWER_H.axis());
    sheet.plot().dots(Colors.BLUE, points);
    return sheet.chart();
  }

  private static Chart alignment(Series series) {
    Measure measure = Measure.ALIGNMENT;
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

  private static Chart means(Series series) {
    return series.chart(
        "Mean POWER",
        Measure.POWER.axis(),
        List.of(
            mean(
                series,
                "H",
                Measure.POWER_H.column(),
                result -> average(result.halfWidths(Measure.POWER_H))),
            mean(
                series,
                "A",
                Measure.POWER_A.column(),
                result -> average(result.halfWidths(Measure.POWER_A))),
            mean(
                series,
                BASELINE,
                "baseline_h",
                result ->
                    Z * average(result.numbers("baseline_h_se"))
                        + result.table().number(0, "error_bound"))));
  }

  private static Plots.Curve mean(
      Series series, String name, String column, Function<Result, Double> halfWidth) {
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
