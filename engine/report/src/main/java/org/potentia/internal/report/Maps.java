package org.potentia.internal.report;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.model.Move;

/** Charts of results whose states are cells. */
final class Maps {
  /** On a longer side than this, arrows would be too small to read. */
  static final int LONGEST_WITH_ARROWS = 64;

  private static final String ERROR = "Half-width of the 95% interval";

  private record Sheet(Chart chart, CellMap map) {}

  private Maps() {}

  static Chart estimates(Result result, PlottedColumn measure) {
    Floor floor = result.floor().orElseThrow();
    double[] values = floor.lay(result.numbers(measure.column()));
    Sheet sheet = sheet(result, measure.title(), side(floor.cells()));
    sheet.map.heat(result.scale(measure), values);
    sheet.map.reading(measure.title(), values);
    sheet.map.margin(ERROR, floor.lay(result.halfWidths(measure)));
    return sheet.chart;
  }

  static Chart errors(Result result, PlottedColumn measure) {
    Floor floor = result.floor().orElseThrow();
    double[] values = floor.lay(result.halfWidths(measure));
    Sheet sheet = sheet(result, "Error in " + measure.title(), side(floor.cells()));
    sheet.map.heat(ColorScale.covering(ERROR, ColorScale.Ramp.PLASMA, values), values);
    sheet.map.margin(ERROR, values);
    sheet.map.reading("standard error", floor.lay(result.numbers(measure.column() + "_se")));
    sheet.map.margin("solver's bound", floor.lay(result.numbers("error_bound")));
    return sheet.chart;
  }

  /** The actions in the results, if each is a move on a grid. */
  static List<Move> moves(Result result) {
    Set<String> actions = new HashSet<>(result.table().texts("action"));
    List<Move> moves =
        Arrays.stream(Move.values()).filter(move -> actions.contains(move.actionName())).toList();
    return moves.size() == actions.size() ? moves : List.of();
  }

  static Chart arrows(Result result) {
    Floor floor = result.floor().orElseThrow();
    Cells cells = floor.cells();
    int side = Math.clamp(28L * Math.max(cells.height(), cells.width()), 480, 1100);
    Sheet sheet = sheet(result, PlottedColumn.OPTIMALITY.title(), side);
    double[] probabilities = result.numbers(PlottedColumn.OPTIMALITY.column());
    sheet.map.floor(floor.lay(probabilities));
    double largest =
        Math.max(0.1, Math.ceil(10 * Arrays.stream(probabilities).max().orElseThrow()) / 10);
    for (Move move : moves(result)) {
      double[] shares = floor.lay(probabilities, rowsOf(move, result));
      sheet.map.arrows(
          move.rowStep(),
          move.columnStep(),
          Arrays.stream(shares).map(share -> share / largest).toArray(),
          move == Move.STAY ? Colors.VERMILION : Colors.BLUE);
      sheet.map.reading(move.actionName(), shares);
    }
    sheet.map.arrowKey(largest, Colors.BLUE, Colors.VERMILION);
    return sheet.chart;
  }

  /** One move's optimality probability, which is 0 where the move is not offered. */
  static Chart probabilities(Result result, Move move) {
    Floor floor = result.floor().orElseThrow();
    double[] shares =
        floor.lay(result.numbers(PlottedColumn.OPTIMALITY.column()), rowsOf(move, result));
    double[] values = floor.lay(new double[result.size()]);
    Arrays.setAll(values, cell -> Double.isNaN(shares[cell]) ? values[cell] : shares[cell]);
    String title = PlottedColumn.OPTIMALITY.title();
    Sheet sheet = sheet(result, title + " of " + move.actionName(), side(floor.cells()));
    sheet.map.heat(ColorScale.covering(title, ColorScale.Ramp.VIRIDIS, values), values);
    sheet.map.reading(move.actionName(), values);
    sheet.map.margin(
        ERROR, floor.lay(result.halfWidths(PlottedColumn.OPTIMALITY), rowsOf(move, result)));
    if (Result.mostUndecided(result.table()) > 0) {
      sheet.map.reading(
          "undecided samples", floor.lay(result.numbers(Result.UNDECIDED), rowsOf(move, result)));
    }
    return sheet.chart;
  }

  private static IntStream rowsOf(Move move, Result result) {
    String action = move.actionName();
    List<String> actions = result.table().texts("action");
    return IntStream.range(0, result.size()).filter(row -> actions.get(row).equals(action));
  }

  /** Larger maps get more room, so that a cell keeps a pixel or more up to 1,024 a side. */
  static int side(Cells cells) {
    int longest = Math.max(cells.rows(), cells.columns());
    return cells.panelled() ? 600 : longest <= 12 ? 420 : Math.clamp(longest, 520, 1024);
  }

  private static Sheet sheet(Result result, String title, int side) {
    Cells cells = result.floor().orElseThrow().cells();
    Box box = CellMap.box(cells, CellMap.LEFT, Chart.TOP, side);
    var chart =
        new Chart(
            box.right() + ColorScale.BAR_SPACE,
            box.bottom() + Chart.BOTTOM,
            title,
            result.subtitle().toString());
    if (!cells.panelled()) {
      return new Sheet(chart, new CellMap(chart, box, cells, "Row", "Column"));
    }
    var map =
        new CellMap(
            chart, box, cells, "A's row", "A's column (A's cell is outlined; the cells are H's)");
    Floor floor = result.floor().orElseThrow();
    IntStream panels =
        IntStream.range(0, result.size()).map(row -> cells.panelOf(floor.cell(row))).distinct();
    map.outline(panels.map(panel -> cells.indexInPanel(panel, panel)), Colors.RED);
    return new Sheet(chart, map);
  }
}
