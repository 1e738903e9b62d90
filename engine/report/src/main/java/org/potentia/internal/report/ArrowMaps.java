package org.potentia.internal.report;

import java.util.Arrays;
import java.util.List;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Reading;
import org.potentia.model.Move;

/** Maps with an arrow for each move in each cell. */
final class ArrowMaps {
  /** On a longer side than this, arrows would be too small to read. */
  static final int LONGEST_SIDE = 64;

  private ArrowMaps() {}

  /** The actions in the results, if each is a move on a grid. */
  static List<Move> moves(Result result) {
    List<String> actions = result.rows().actions().orElseThrow().values();
    List<Move> moves =
        Arrays.stream(Move.values()).filter(move -> actions.contains(move.actionName())).toList();
    return moves.size() == actions.size() ? moves : List.of();
  }

  static Chart of(Result result, PlottedColumn measure) {
    Cells cells = result.floor().orElseThrow().cells();
    Estimates rows = result.estimates(measure);
    double largest =
        measure.range().map(range -> range.high()).filter(high -> high > 0).orElse(0.0);
    largest = Math.max(largest, rows.onScale().mapToDouble(rows::value).max().orElse(0));
    double step = largest > 0 ? StrictMath.pow(10, Math.ceil(StrictMath.log10(largest)) - 1) : 1;
    double full = Math.max(1, Math.ceil(largest / step)) * step;
    MapSheet sheet =
        MapSheet.of(
            result,
            measure.title(),
            Math.clamp(28L * cells.longestSide(), 480, 1100),
            Math.max(ColorScale.BAR_SPACE, CellMap.arrowKeySpace(full)),
            rows);
    Estimates byCell = result.floor().orElseThrow().byCell(rows);
    sheet.map().rule();
    sheet.map().crosses(byCell);
    boolean stays = false;
    for (Move move : moves(result)) {
      Reading reading =
          Maps.reading(Maps.rowsOf(move.actionName(), result), move.actionName(), measure);
      stays |=
          move == Move.STAY
              && reading.rows().onScale().anyMatch(row -> reading.rows().value(row) > 0);

      sheet
          .map()
          .arrows(
              move.rowStep(),
              move.columnStep(),
              reading,
              full,
              move == Move.STAY ? Colors.VERMILION : Colors.BLUE);
    }
    sheet
        .map()
        .arrowKey(
            measure.is(PlottedColumn.Trait.PROBABILITY) ? "Probability" : measure.title(),
            full,
            Colors.BLUE,
            stays ? Colors.VERMILION : null);
    MapSheet.explain(sheet.chart(), result, byCell);
    return sheet.chart();
  }
}
