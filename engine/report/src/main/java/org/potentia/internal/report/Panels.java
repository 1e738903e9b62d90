package org.potentia.internal.report;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Reading;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Variable;

/** Small multiples: a map for each value of some variables, on one scale. */
final class Panels {
  static final int MOST = 12;

  private static final int GAP = 18;
  private static final int LINE = 16;

  private Panels() {}

  /** A row for each combination of the variables' values that is on the scale, up to a limit. */
  static List<Integer> combinations(
      Result result, PlottedColumn measure, List<Variable> variables, int most) {
    var first = new TreeSet<Integer>((one, other) -> RowGroups.compare(variables, one, other));
    result.estimates(measure).onScale().takeWhile(_ -> first.size() < most).forEach(first::add);
    return List.copyOf(first);
  }

  static Chart of(Result result, PlottedColumn measure, List<Variable> variables) {
    List<Integer> all = combinations(result, measure, variables, Integer.MAX_VALUE);
    List<Integer> shown = Figure.spread(all, MOST);
    List<Result> slices =
        shown.stream()
            .map(like -> result.where(row -> RowGroups.compare(variables, row, like) == 0))
            .toList();
    List<Estimates> cells = slices.stream().map(slice -> Maps.byCell(slice, measure)).toList();
    ColorScale scale = measure.scale(cells);
    Floor floor = result.floor().orElseThrow();
    int across = shown.size() == 4 ? 2 : Math.clamp(shown.size(), 1, shown.size() > 9 ? 4 : 3);
    double heading = 6 + LINE * variables.size();
    Box first =
        CellMap.box(
            floor.cells(),
            GAP,
            Chart.TOP - 8 + heading,
            Math.clamp(
                36L * floor.cells().longestSide(), across < 3 ? 340 : 270, across < 3 ? 440 : 330));
    double width = Math.max(first.width(), 130) + GAP;
    double height = first.height() + heading + GAP - 6;
    var whole =
        new Box(
            GAP,
            first.y(),
            across * width - GAP,
            Math.ceilDiv(shown.size(), across) * height - heading - GAP + 6);
    String names = variables.stream().map(Variable::name).collect(Collectors.joining(" and "));
    var chart =
        new Chart(
            whole.right() + ColorScale.BAR_SPACE,
            whole.y() + Math.max(whole.height(), Chart.LEAST_HEIGHT) + GAP,
            measure.title() + " for each " + names,
            result.subtitle().toString());
    for (int i = 0; i < slices.size(); i++) {
      Result slice = slices.get(i);
      int line = i / across;
      Box box = first.moved(i % across * width, line * height);
      for (int v = 0; v < variables.size(); v++) {
        Variable variable = variables.get(v);
        chart.heading(
            box.moved(0, 2 + LINE * (v + 1 - variables.size())),
            Labels.name(variable.name() + " = " + variable.value(shown.get(i))));
      }
      var map = new CellMap(chart, box, floor.cells(), floor.open());
      map.color(scale, cells.get(i));
      map.numbers(scale, cells.get(i));
      map.extremes(scale, cells.get(i));
      map.tokens(MapSheet.tokens(slice.rows()), slice.rows().constants(), false);
      map.show(
          new Reading(
              measure.title(), measure.confidence(), cells.get(i), cell -> cell, List.of()));
    }
    scale.drawBeside(
        chart,
        new Box(
            whole.x(), whole.y(), whole.width(), Math.min(whole.height(), 2 * Chart.LEAST_HEIGHT)));
    MapSheet.pooling(result, result.estimates(measure), variables).ifPresent(chart::note);
    chart.note("▲ and ▽ mark each map's highest and lowest cell. White cells: no such state.");
    if (shown.size() < all.size()) {
      chart.note(
          "Shown are "
              + shown.size()
              + " of "
              + Labels.counted(all.size(), "value")
              + ", evenly spaced.");
    }
    MapSheet.explain(chart, result, Maps.byCell(result, measure));
    return chart;
  }
}
