package org.potentia.internal.report;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Reading;
import org.potentia.internal.report.chart.Token;
import org.potentia.model.Move;
import org.potentia.model.Variable;

/** Charts of results whose states are cells. */
final class Maps {
  /** On a longer side than this, arrows would be too small to read. */
  static final int LONGEST_WITH_ARROWS = 64;

  private static final String ERROR = "Half-width of the 95% interval";
  private static final String NO_STATE = "no such state";

  /** A chart and its only map. */
  record Sheet(Chart chart, CellMap map) {}

  private Maps() {}

  private static Reading reading(Result result, String title, PlottedColumn measure) {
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
    Floor floor = result.floor().orElseThrow();
    return result.estimates(measure).grouped(floor.cells().count(), floor::cell);
  }

  static Chart estimates(Result result, PlottedColumn measure, String title) {
    boolean twoSides = measure.is(PlottedColumn.Trait.DIFFERENCE);
    return heat(
            result,
            measure,
            title,
            measure.title(),
            twoSides ? "no state that both sides have" : NO_STATE)
        .chart;
  }

  /** One action's rows, which some cells may lack. */
  static Chart action(Result result, PlottedColumn measure, String action) {
    Result own = rowsOf(action, result);
    Floor floor = result.floor().orElseThrow();
    boolean isWhole =
        result.rows().unmapped().isEmpty()
            && IntStream.range(0, result.size()).map(floor::cell).distinct().count()
                >= floor.open().cardinality();
    Sheet sheet =
        heat(
            own,
            measure,
            measure.title() + " of" + Labels.name(action),
            action,
            action + " is not offered" + (isWhole ? "" : ", or " + NO_STATE));
    if (Result.mostUndecided(result.table()) > 0) {
      sheet.map.show(error(own, "undecided samples", own.numbers(Result.UNDECIDED)));
    }
    return sheet.chart;
  }

  private static Result rowsOf(String action, Result result) {
    Variable actions = result.rows().actions().orElseThrow();
    return result.where(row -> actions.value(row).equals(action));
  }

  private static Sheet heat(
      Result result, PlottedColumn measure, String title, String name, String blank) {
    Reading reading = reading(result, name, measure);
    Estimates cells = reading.byCell(result.floor().orElseThrow().cells());
    ColorScale scale = measure.scale(List.of(cells));
    Sheet sheet = heat(result, title, reading, scale, blank);
    Floor floor = result.floor().orElseThrow();
    if (!floor.isComplete() && !result.rows().mapped().isEmpty()) {
      Result groups =
          result.by(result.rows().variable(result.rows().mapped()).orElseThrow(), measure);
      IntStream.range(0, groups.size())
          .filter(row -> groups.floor().orElseThrow().cell(row) == Floor.NOWHERE)
          .limit(Colors.SERIES.size())
          .forEach(
              row ->
                  sheet.chart.finding(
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
      sheet.chart.finding("A cell beyond the scale has the colour of its end.");
    }
    if (measure.is(PlottedColumn.Trait.DIFFERENCE)
        && cells.onScale().allMatch(cell -> Double.isFinite(cells.low(cell)))) {
      sheet.chart.finding(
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

  private static Sheet heat(
      Result result, String title, Reading reading, ColorScale scale, String blank) {
    Floor floor = result.floor().orElseThrow();
    Estimates cells = reading.byCell(floor.cells());
    // A cell that holds both a thing and its number needs more room.
    int roomy =
        floor.cells().longestSide() <= 20 && !tokens(result.rows()).isEmpty()
            ? 50 * floor.cells().longestSide()
            : 0;
    Sheet sheet = sheet(result, title, Math.max(side(floor.cells()), roomy), reading.rows());
    sheet.map.color(scale, cells);
    sheet.map.numbers(scale, cells);
    sheet.map.extremes(scale, cells).forEach(sheet.chart::finding);
    sheet.map.bar(scale);
    sheet.map.show(reading);
    sheet.map.blankMeans(blank);
    if (floor.open().stream().anyMatch(cell -> Double.isNaN(cells.value(cell)))) {
      sheet.chart.note("White cells: " + blank + ".");
    }
    explain(sheet.chart, result, reading.rows());
    return sheet;
  }

  static Chart errors(Result result, PlottedColumn measure) {
    Reading widths = error(result, ERROR, result.halfWidths(measure));
    ColorScale scale =
        ColorScale.covering(
            ERROR,
            ColorScale.Ramp.PLASMA,
            widths.byCell(result.floor().orElseThrow().cells()).ends());
    Sheet sheet = heat(result, "Error in " + measure.inSentence(), widths, scale, NO_STATE);
    sheet.map.show(error(result, "standard error", result.numbers(measure.column() + "_se")));
    if (Rows.isFilled(result.table(), "error_bound")) {
      sheet.map.show(error(result, "solver's bound", result.numbers("error_bound")));
    }
    return sheet.chart;
  }

  /** The actions in the results, if each is a move on a grid. */
  static List<Move> moves(Result result) {
    List<String> actions = result.rows().actions().orElseThrow().values();
    List<Move> moves =
        Arrays.stream(Move.values()).filter(move -> actions.contains(move.actionName())).toList();
    return moves.size() == actions.size() ? moves : List.of();
  }

  static Chart arrows(Result result, PlottedColumn measure) {
    Cells cells = result.floor().orElseThrow().cells();
    Estimates rows = result.estimates(measure);
    Sheet sheet =
        sheet(result, measure.title(), Math.clamp(28L * cells.longestSide(), 480, 1100), rows);
    sheet.map.rule();
    sheet.map.crosses(byCell(result, measure));
    double largest =
        measure.range().map(range -> range.high()).filter(high -> high > 0).orElse(0.0);
    largest = Math.max(largest, rows.onScale().mapToDouble(rows::value).max().orElse(0));
    double step = largest > 0 ? StrictMath.pow(10, Math.ceil(StrictMath.log10(largest)) - 1) : 1;
    double full = Math.max(1, Math.ceil(largest / step)) * step;
    for (Move move : moves(result)) {
      sheet.map.arrows(
          move.rowStep(),
          move.columnStep(),
          reading(rowsOf(move.actionName(), result), move.actionName(), measure),
          full,
          move == Move.STAY ? Colors.VERMILION : Colors.BLUE);
    }
    sheet.map.arrowKey(
        measure.is(PlottedColumn.Trait.PROBABILITY) ? "Probability" : measure.title(),
        full,
        Colors.BLUE,
        Colors.VERMILION);
    explain(sheet.chart, result, rows);
    return sheet.chart;
  }

  /** Says what the crosses and the things are. */
  static void explain(Chart chart, Result result, Estimates rows) {
    Floor floor = result.floor().orElseThrow();
    Estimates cells = rows.grouped(floor.cells().count(), floor::cell);
    if (IntStream.range(0, cells.size()).anyMatch(cells::isAbsorbing)) {
      boolean colored =
          IntStream.range(0, cells.size()).filter(cells::isAbsorbing).anyMatch(cells::isOnScale);
      chart.note(
          colored
              ? "Crossed cells are absorbing."
              : "Pale or crossed cells are absorbing, and are left off the scale.");
    }
    result
        .rows()
        .scene()
        .drawing()
        .map(Drawing::legend)
        .filter(legend -> !legend.isEmpty())
        .ifPresent(
            legend ->
                chart.note(
                    legend + ". A faint thing is used up, or starts there and may have moved."));
  }

  /**
   * The drawing's things, with the agent where it starts, but no other whose cell the map is of.
   */
  static List<Token> tokens(Rows rows) {
    return rows
        .scene()
        .drawing()
        .filter(_ -> !rows.floor().orElseThrow().cells().panelled())
        .stream()
        .flatMap(drawing -> drawing.tokens().stream())
        .filter(
            token ->
                rows.mapsAgent()
                    || !Objects.toString(token.mover())
                        .matches(Pattern.quote(rows.mapped()) + "\\d*"))
        .toList();
  }

  /** Larger maps get more room, so that a cell keeps a pixel or more up to 1,024 a side. */
  static int side(Cells cells) {
    int longest = Math.max(cells.rows(), cells.columns());
    return cells.panelled() ? 600 : longest <= 6 ? 420 : Math.clamp(longest, 520, 1024);
  }

  private static Sheet sheet(Result result, String title, int side, Estimates rows) {
    Floor floor = result.floor().orElseThrow();
    Cells cells = floor.cells();
    Box box = CellMap.box(cells, CellMap.LEFT, Chart.TOP, side);
    var chart =
        new Chart(
            box.right() + ColorScale.BAR_SPACE,
            box.bottom() + Chart.BOTTOM,
            title,
            result.subtitle().toString());
    var map = new CellMap(chart, box, cells, floor.open());
    if (cells.panelled()) {
      map.axes("A's row", "A's column (A's cell is outlined; the cells are H's)");
      IntStream panels =
          IntStream.range(0, result.size()).map(row -> cells.panelOf(floor.cell(row))).distinct();
      map.outline(panels.map(panel -> cells.indexInPanel(panel, panel)), Colors.RED);
    } else {
      String whose = result.rows().mapsAgent() ? "" : " of" + Labels.name(result.rows().mapped());
      map.axes("Row" + whose, "Column" + whose);
      map.tokens(tokens(result.rows()), result.rows().constants(), false);
    }
    pooling(result, rows).ifPresent(chart::finding);
    return new Sheet(chart, map);
  }

  /** The variables that differ between a cell's rows on the scale. */
  static List<Variable> varying(Result result, Estimates rows) {
    return result.rows().unmapped().stream()
        .filter(variable -> rows.onScale().map(variable::index).distinct().limit(2).count() > 1)
        .toList();
  }

  /** Says over what each cell's number is taken, if that is more than one row. */
  static Optional<String> pooling(Result result, Estimates rows) {
    return pooling(result, rows, List.of());
  }

  /** Likewise, for maps that each have one value of some variables. */
  static Optional<String> pooling(Result result, Estimates rows, List<Variable> apart) {
    String free =
        varying(result, rows).stream()
            .filter(variable -> !apart.contains(variable))
            .map(Variable::name)
            .collect(Collectors.joining(", "));
    boolean leavesOut = result.rows().absorbing().stream().anyMatch(row -> !rows.isOnScale(row));
    return Optional.of(free)
        .filter(names -> !names.isEmpty())
        .map(
            names ->
                "Each cell has the "
                    + (rows.isSummed() ? "sum" : "mean")
                    + " over "
                    + names
                    + (leavesOut ? ", without absorbing states" : "")
                    + ", which has no interval.");
  }
}
