package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.export.Figure;

/** Figures of POWER by state. */
public final class PowerFigures {
  private static final int MAX_CURVES = 7;

  private PowerFigures() {}

  /** Those for one agent. */
  public static List<Figure> of(Results results) {
    List<Figure> figures = new ArrayList<>();
    figures.add(
        results
            .where(result -> result.graph().isPresent())
            .each(
                "power-graph",
                "The model, coloured by POWER. A dashed edge is taken only by chance.",
                Graphs::power));
    figures.add(estimates(results, PlottedColumn.POWER));
    figures.add(errors(results, PlottedColumn.POWER));
    figures.add(ranking(results, PlottedColumn.POWER));
    for (String axis : results.axes()) {
      figures.add(
          results.along(
              axis,
              "power",
              "POWER with its 95% band. Of more than "
                  + MAX_CURVES
                  + " states, the highest, the lowest and some between are shown.",
              PowerFigures::curves));
    }
    return figures;
  }

  static Figure estimates(Results results, PlottedColumn measure) {
    return results
        .where(result -> result.floor().isPresent())
        .each(
            measure.name(),
            measure.title()
                + " by cell; walls are grey. The scale covers every 95% interval in view.",
            result -> Maps.estimates(result, measure));
  }

  static Figure errors(Results results, PlottedColumn measure) {
    return results
        .where(result -> result.floor().isPresent())
        .where(result -> Arrays.stream(result.halfWidths(measure)).allMatch(Double::isFinite))
        .each(
            measure.name() + "-error",
            "Half the width of each 95% interval, which includes the solver's proven bound.",
            result -> Maps.errors(result, measure));
  }

  static Figure ranking(Results results, PlottedColumn measure) {
    return results
        .where(result -> result.floor().filter(Floor::isComplete).isEmpty())
        .each(
            measure.name() + "-ranking",
            "States from the highest to the lowest, with 95% intervals, which may be narrower than the dots.",
            result -> Plots.intervals(result, measure, result.table().ranked(measure.column())));
  }

  private static Chart curves(CurveData series) {
    Result last = series.results().getLast();
    // At the ends of a range, such as γ = 1, states often tie.
    Result middle = series.results().get((series.results().size() - 1) / 2);
    List<Integer> rows =
        (middle.size() == last.size() ? middle : last)
            .representatives(PlottedColumn.POWER, MAX_CURVES);
    return series.chart(
        "POWER",
        PlottedColumn.POWER.axis(),
        rows.stream().map(row -> series.curve(PlottedColumn.POWER, row, last.name(row))).toList());
  }
}
