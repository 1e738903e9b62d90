package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Figure;
import org.potentia.table.Table;

/** Figures of two agents. */
final class PairFigures {
  private static final int MAX_POINTS = 3000;
  private static final String BASELINE = "H's baseline";

  private PairFigures() {}

  /** The results as one agent's: the joint states absorb in which that agent cannot move. */
  static Results of(Results results, PlottedColumn measure) {
    String places = measure.column().replace("power_", "state_");
    return results.map(
        result ->
            measure.column().startsWith("power_") && result.table().columns().contains(places)
                ? result.withRows(result.rows().absorbingAt(result.table().texts(places)))
                : result);
  }

  /** The figures that have both agents in them. */
  static List<Figure> ofBoth(Results results) {
    List<Figure> figures = new ArrayList<>();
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
                  PairFigures::alignments));
      figures.add(
          results.along(
              axis,
              "mean-power",
              "POWER averaged over the joint states. H's baseline is its POWER against A's seed policy.",
              PairFigures::means));
    }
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
    Plots.Sheet sheet =
        Plots.square(
            "H against A: alignment " + alignment(result.table()),
            result.subtitle().toString(),
            PlottedColumn.POWER_A.axis(),
            PlottedColumn.POWER_H.axis());
    sheet.plot().dots(Colors.BLUE, points);
    return sheet.chart();
  }

  /** To two decimals, with the interval rounded outward. */
  private static String alignment(Table table) {
    PlottedColumn measure = PlottedColumn.ALIGNMENT;
    double value = table.number(0, measure.column());
    double low = Math.floor(100 * table.number(0, measure.low())) / 100;
    double high = Math.ceil(100 * table.number(0, measure.high())) / 100;
    return Double.isNaN(value)
        ? "unknown"
        : String.format(Locale.ROOT, "%.2f (95%%: %.2f to %.2f)", value, low, high);
  }

  private static Chart alignments(CurveData series) {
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
    return series
        .chart(
            "Mean POWER",
            PlottedColumn.POWER.axis(),
            List.of(
                mean(series, "H", PlottedColumn.POWER_H.column()),
                mean(series, "A", PlottedColumn.POWER_A.column()),
                mean(series, BASELINE, "baseline_h")))
        .note("A mean has no interval, since its states share their samples.");
  }

  private static Plots.Curve mean(CurveData series, String name, String column) {
    return series.line(
        name, result -> Arrays.stream(result.numbers(column)).average().orElseThrow());
  }
}
