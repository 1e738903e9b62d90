package org.potentia.internal.report;

import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Reading;
import org.potentia.model.Variable;

/** Heat maps of results whose states are cells. */
final class Maps {
  private static final String ERROR = "Half-width of the 95% interval";
  private static final String NO_STATE = "no such state";

  private Maps() {}

  static Reading reading(Result result, String title, PlottedColumn measure) {
    return reading(result, title, measure.confidence(), result.estimates(measure));
  }

  private static Reading reading(Result result, String title, String confidence, Estimates rows) {
    return new Reading(
        title, confidence, rows, result.floor().orElseThrow()::cell, result.rows().unmapped());
  }

  private static Reading error(Result result, String title, double[] values) {
    return reading(result, title, "", Estimates.plain(values, result.rows().absorbing()));
  }

  static Estimates byCell(Result result, PlottedColumn measure) {
    return result.floor().orElseThrow().byCell(result.estimates(measure));
  }

  static Chart estimates(Result result, PlottedColumn measure, String title) {
    boolean twoSides = measure.is(PlottedColumn.Trait.DIFFERENCE);
    return heat(
            result,
            measure,
            title,
            measure.title(),
            twoSides ? "no state that both sides have" : NO_STATE)
        .chart();
  }

  /** One action's rows, which some cells may lack. */
  static Chart action(Result result, PlottedColumn measure, String action) {
    Result own = rowsOf(action, result);
    Floor floor = result.floor().orElseThrow();
    boolean isWhole =
        result.rows().unmapped().isEmpty()
            && IntStream.range(0, result.size()).map(floor::cell).distinct().count()
                >= floor.open().cardinality();
    MapSheet sheet =
        heat(
            own,
            measure,
            measure.title() + " of" + Labels.name(action),
            action,
            action + " is not offered" + (isWhole ? "" : ", or " + NO_STATE));
    if (Result.mostUndecided(result.table()) > 0) {
      sheet.map().show(error(own, "undecided samples", own.numbers(Result.UNDECIDED)));
    }
    return sheet.chart();
  }

  static Result rowsOf(String action, Result result) {
    Variable actions = result.rows().actions().orElseThrow();
    return result.where(row -> actions.value(row).equals(action));
  }

  private static MapSheet heat(
      Result result, PlottedColumn measure, String title, String name, String blank) {
    Reading reading = reading(result, name, measure);
    Estimates cells = reading.byCell(result.floor().orElseThrow().cells());
    ColorScale scale = measure.scale(List.of(cells));
    MapSheet sheet = heat(result, title, reading, cells, scale, blank);
    Floor floor = result.floor().orElseThrow();
    if (!floor.isComplete() && !result.rows().mapped().isEmpty()) {
      Result groups =
          result.by(result.rows().variable(result.rows().mapped()).orElseThrow(), measure);
      IntStream.range(0, groups.size())
          .filter(row -> groups.floor().orElseThrow().cell(row) == Floor.NOWHERE)
          .limit(Colors.SERIES.size())
          .forEach(
              row ->
                  sheet
                      .chart()
                      .finding(
                          "Off the map: "
                              + groups.name(row)
                              + " at "
                              + scale.range().label(groups.table().number(row, measure.column()))
                              + "."));
    }
    if (scale.fixed()
        && cells
            .onScale()
            .anyMatch(
                cell ->
                    cells.value(cell) < scale.range().low()
                        || cells.value(cell) > scale.range().high())) {
      sheet.chart().finding("A cell beyond the scale has the colour of its end.");
    }
    if (measure.is(PlottedColumn.Trait.DIFFERENCE)
        && cells.onScale().allMatch(cell -> Double.isFinite(cells.low(cell)))) {
      sheet
          .chart()
          .finding(
              "The two sides' intervals are apart in %d of %s."
                  .formatted(
                      cells
                          .onScale()
                          .filter(cell -> cells.low(cell) > 0 || cells.high(cell) < 0)
                          .count(),
                      Labels.counted(cells.onScale().count(), "cell")));
    }
    return sheet;
  }

  private static MapSheet heat(
      Result result,
      String title,
      Reading reading,
      Estimates cells,
      ColorScale scale,
      String blank) {
    Floor floor = result.floor().orElseThrow();

    // A cell that holds both a thing and its number needs more room.
    int roomy =
        floor.cells().longestSide() <= 20 && !MapSheet.tokens(result.rows()).isEmpty()
            ? 50 * floor.cells().longestSide()
            : 0;
    MapSheet sheet =
        MapSheet.of(
            result,
            title,
            Math.max(MapSheet.side(floor.cells()), roomy),
            ColorScale.BAR_SPACE,
            reading.rows());
    sheet.map().color(scale, cells);
    sheet.map().numbers(scale, cells);
    sheet.map().extremes(scale, cells).forEach(sheet.chart()::finding);
    sheet.map().bar(scale);
    sheet.map().show(reading);
    sheet.map().blankMeans(blank);
    if (floor.open().stream().anyMatch(cell -> Double.isNaN(cells.value(cell)))) {
      sheet.chart().note("White cells: " + blank + ".");
    }
    MapSheet.explain(sheet.chart(), result, cells);
    return sheet;
  }

  static Chart errors(Result result, PlottedColumn measure) {
    Reading widths = error(result, ERROR, result.halfWidths(measure));
    Estimates cells = widths.byCell(result.floor().orElseThrow().cells());
    ColorScale scale = ColorScale.covering(ERROR, ColorScale.Ramp.PLASMA, cells.ends());
    MapSheet sheet =
        heat(result, "Error in " + measure.inSentence(), widths, cells, scale, NO_STATE);
    sheet.map().show(error(result, "standard error", result.numbers(measure.column() + "_se")));
    if (Rows.isFilled(result.table(), "error_bound")) {
      sheet.map().show(error(result, "solver's bound", result.numbers("error_bound")));
    }
    return sheet.chart();
  }
}
