package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Move;
import org.potentia.model.Variable;

/** Figures of a number that each action has in each state, such as its optimality probability. */
record ActionFigures(Results results, PlottedColumn measure, StateChoice choice) {
  private static final int MAX_STATES = 20;
  private static final int MAX_MAPS = 16;

  List<Figure> all() {
    Results maps = results.where(ActionFigures::isOnMaps);
    Map<String, List<String>> variables = maps.values(Rows::unmapped);
    List<Figure> figures = new ArrayList<>();
    figures.add(
        maps.where(this::fitsArrows)
            .each(
                measure.name() + "-arrows",
                measure.meaning()
                    + ", by the area of its arrow; walls are grey."
                    + (measure.column().equals(PlottedColumn.OPTIMALITY.column())
                        ? " Tied moves each count in full."
                        : ""),
                result -> ArrowMaps.of(result, measure))
            .withVariables(variables));
    figures.add(byAction(maps).withVariables(variables));
    figures.add(
        results
            .where(
                result ->
                    !isOnMaps(result)
                        || !result.floor().orElseThrow().isComplete()
                        || !result.rows().unmapped().isEmpty()
                        || choice.isGiven())
            .each(
                measure.name() + "-list",
                measure.meaning()
                    + ", with its interval ("
                    + measure.confidence()
                    + "), in the states that offer a choice.",
                this::list));
    results.axes().forEach(axis -> figures.add(byState(axis)));
    return figures;
  }

  private static boolean isOnMaps(Result result) {
    return result.floor().isPresent() && actions(result).values().size() <= MAX_MAPS;
  }

  private static Variable actions(Result result) {
    return result.rows().actions().orElseThrow();
  }

  private boolean fitsArrows(Result result) {
    return !measure.is(PlottedColumn.Trait.DIFFERENCE)
        && result.rows().mapsAgent()
        && !ArrowMaps.moves(result).isEmpty()
        && result.floor().orElseThrow().cells().longestSide() <= ArrowMaps.LONGEST_SIDE;
  }

  /** Probabilities are read state by state. Of other numbers, the largest are what is sought. */
  private Chart list(Result result) {
    List<Integer> rows = decisions(result).stream().flatMap(List::stream).toList();
    return measure.is(PlottedColumn.Trait.PROBABILITY)
        ? Plots.intervals(measure.title(), result, measure, rows, "first and last")
        : Plots.ranking(result.where(new HashSet<>(rows)::contains), measure);
  }

  /** The rows of each chosen state that has several actions; of every one, if none has. */
  private List<List<Integer>> decisions(Result result) {
    Map<String, List<Integer>> rows = new LinkedHashMap<>();
    choice
        .rows(result.rows())
        .forEach(
            row ->
                rows.computeIfAbsent(result.rows().states().get(row), _ -> new ArrayList<>())
                    .add(row));
    List<List<Integer>> real =
        rows.values().stream()
            .filter(
                actions -> actions.size() > 1 && !result.rows().absorbing().get(actions.getFirst()))
            .toList();
    return real.isEmpty() ? List.copyOf(rows.values()) : real;
  }

  private Figure byAction(Results maps) {
    List<Figure.View> views = new ArrayList<>();
    for (Result result : maps.all()) {
      List<String> moves = ArrowMaps.moves(result).stream().map(Move::actionName).toList();
      List<String> names = moves.isEmpty() ? actions(result).values() : moves;
      // Doing nothing has no impact, by definition.
      double[] values = result.numbers(measure.column());
      List<String> telling =
          names.stream()
              .filter(
                  name ->
                      measure.is(PlottedColumn.Trait.PROBABILITY)
                          || IntStream.range(0, values.length)
                              .anyMatch(
                                  row ->
                                      values[row] != 0 && actions(result).value(row).equals(name)))
              .toList();
      for (String action : telling.isEmpty() ? names : telling) {
        views.add(
            new Figure.View(result.setting(), () -> Maps.action(result, measure, action))
                .at("action", action));
      }
    }
    return new Figure(measure.name(), measure.meaning() + ", by cell; walls are grey.", views);
  }

  private Figure byState(String axis) {
    List<Figure.View> views = new ArrayList<>();
    for (CurveData series : results.series(axis)) {
      Result last = series.results().getLast();
      for (List<Integer> rows : Figure.spread(decisions(last), MAX_STATES)) {
        String state = last.rows().states().get(rows.getFirst());
        views.add(
            new Figure.View(series.setting(), () -> curves(series, state, rows))
                .at("state", state));
      }
    }
    String caption =
        "%s, with its band (%s), in up to %d states. --states chooses them."
            .formatted(measure.meaning(), measure.confidence(), MAX_STATES);
    return new Figure(measure.name() + "-by-" + axis, caption, views);
  }

  private Chart curves(CurveData series, String state, List<Integer> rows) {
    Result last = series.results().getLast();
    int most = Colors.SERIES.size();
    Chart chart =
        series.chart(
            measure.title() + " in" + Labels.line(state).stripTrailing(),
            measure.axis(),
            rows.stream()
                .limit(most)
                .map(row -> series.curve(measure, row, actions(last).value(row)))
                .toList());
    return rows.size() > most
        ? chart.note(
            "Shown are the first " + most + " of " + Labels.counted(rows.size(), "action") + ".")
        : chart;
  }
}
