package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.export.Figure;

/**
 * Figures of a few named rows, such as events. Each keeps its colour from one figure to the next.
 */
record EventFigures(Results results, PlottedColumn measure) {
  List<Figure> all() {
    String caption = measure.meaning() + ", with its interval (" + measure.confidence() + ").";
    List<Figure> figures = new ArrayList<>();
    results
        .axes()
        .forEach(axis -> figures.add(results.along(axis, measure.name(), caption, this::curves)));
    if (figures.isEmpty() || results.all().getFirst().size() > Colors.SERIES.size()) {
      figures.add(
          results.each(
              measure.name(),
              caption,
              result ->
                  Plots.intervals(
                      measure.title(),
                      result,
                      measure,
                      IntStream.range(0, result.size()).boxed().toList(),
                      "first and last")));
    }
    return figures;
  }

  private Chart curves(CurveData series) {
    Result last = series.results().getLast();
    return last.size() > Colors.SERIES.size()
        ? StateCurves.of(series, measure, new StateChoice(List.of()), measure.title(), "event")
        : series.chart(
            measure.title(),
            measure.axis(),
            IntStream.range(0, last.size())
                .mapToObj(row -> series.curve(measure, row, last.name(row)))
                .toList());
  }
}
