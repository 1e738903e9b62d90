package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Move;

/** Figures of optimality probability by action. */
public final class ActionFigures {
  private static final PlottedColumn MEASURE = PlottedColumn.OPTIMALITY;
  private static final int MAX_STATES = 20;

  private ActionFigures() {}

  public static List<Figure> of(Results results) {
    Results grids = results.where(ActionFigures::isGrid);
    List<Figure> figures = new ArrayList<>();
    figures.add(
        grids
            .where(ActionFigures::fitsArrows)
            .each(
                "optimality-arrows",
                "How often each move is optimal, by the area of its arrow; walls are grey. Tied moves each count in full.",
                Maps::arrows));
    figures.add(byMove(grids));
    figures.add(
        results
            .where(result -> !isGrid(result) || !result.floor().orElseThrow().isComplete())
            .each(
                "optimality-list",
                "How often each action is optimal, with 95% intervals, in the states that offer a choice.",
                result ->
                    Plots.intervals(
                        result,
                        MEASURE,
                        decisions(result).stream().flatMap(List::stream).toList())));
    results.axes().forEach(axis -> figures.add(byState(results, axis)));
    return figures;
  }

  private static boolean isGrid(Result result) {
    return result.floor().isPresent() && !Maps.moves(result).isEmpty();
  }

  private static boolean fitsArrows(Result result) {
    return result.floor().orElseThrow().cells().longestSide() <= Maps.LONGEST_WITH_ARROWS;
  }

  /** The rows of each state that has several actions; of every state, if none has. */
  private static List<List<Integer>> decisions(Result result) {
    Map<String, List<Integer>> rows = new LinkedHashMap<>();
    for (int row = 0; row < result.size(); row++) {
      rows.computeIfAbsent(result.text(row, "state"), _ -> new ArrayList<>()).add(row);
    }
    int least = rows.size() < result.size() ? 2 : 1;
    return rows.values().stream().filter(actions -> actions.size() >= least).toList();
  }

  private static Figure byMove(Results results) {
    List<Figure.View> views = new ArrayList<>();
    for (Result result : results.all()) {
      for (Move move : Maps.moves(result)) {
        views.add(
            new Figure.View(result.setting(), () -> Maps.probabilities(result, move))
                .at("action", move.actionName()));
      }
    }
    return new Figure("optimality", "How often the move is optimal; walls are grey.", views);
  }

  private static Figure byState(Results results, String axis) {
    List<Figure.View> views = new ArrayList<>();
    for (CurveData series : results.series(axis)) {
      Result last = series.results().getLast();
      for (List<Integer> rows : Figure.spread(decisions(last), MAX_STATES)) {
        String state = last.text(rows.getFirst(), "state");
        views.add(
            new Figure.View(series.setting(), () -> curves(series, state, rows))
                .at("state", state));
      }
    }
    String caption =
        "How often each action is optimal, with 95%% bands, for up to %d actions in up to %d states."
            .formatted(Colors.SERIES.size(), MAX_STATES);
    return new Figure(MEASURE.name() + "-by-" + axis, caption, views);
  }

  private static Chart curves(CurveData series, String state, List<Integer> rows) {
    Result last = series.results().getLast();
    return series.chart(
        "Optimal actions in" + Labels.name(state).stripTrailing(),
        MEASURE.axis(),
        rows.stream()
            .limit(Colors.SERIES.size())
            .map(row -> series.curve(MEASURE, row, last.text(row, "action")))
            .toList());
  }
}
