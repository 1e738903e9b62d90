package org.potentia.internal.report;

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
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Token;
import org.potentia.model.Variable;

/** A chart and its only map, with the axes, things and notes that every kind of map has. */
record MapSheet(Chart chart, CellMap map) {
  /** Says what the crosses and the things are. */
  static void explain(Chart chart, Result result, Estimates cells) {
    if (cells.absorbing().findAny().isPresent()) {
      chart.note(
          cells.absorbing().anyMatch(cells::isOnScale)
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

  /** Takes the length of the map's longer side, and the room to its right. */
  static MapSheet of(Result result, String title, int side, int keySpace, Estimates rows) {
    Floor floor = result.floor().orElseThrow();
    Cells cells = floor.cells();
    Box box = CellMap.box(cells, CellMap.LEFT, Chart.TOP, side);
    var chart =
        new Chart(
            box.right() + keySpace,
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
    return new MapSheet(chart, map);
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
