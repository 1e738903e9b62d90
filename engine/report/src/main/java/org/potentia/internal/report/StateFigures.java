package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Variable;

/** Figures of a number that each state has, such as POWER or occupancy. */
record StateFigures(Results results, PlottedColumn measure, StateChoice choice) {
  private static final String NO_INTERVAL =
      "has no interval, since its states share their samples; --by gives one.";

  private static final int MOST_TICKS = 40;

  List<Figure> all() {
    List<Figure> figures = new ArrayList<>(List.of(graph(), map()));
    figures.addAll(panels());
    figures.add(byAnyBox());
    results.values(Rows::variables).keySet().forEach(name -> figures.addAll(byValue(name)));
    figures.addAll(List.of(errors(), ranking()));
    figures.addAll(curves());
    return figures;
  }

  private Results onMaps() {
    return results.where(result -> result.floor().isPresent());
  }

  private Figure graph() {
    return results
        .where(result -> result.floor().isEmpty() && Graphs.canDraw(result))
        .each(
            measure.name() + "-graph",
            "The model, coloured by "
                + measure.inSentence()
                + ". A dashed edge is taken only by chance.",
            result -> Graphs.of(result, measure));
  }

  Figure map() {
    return onMaps()
        .each(
            measure.name(),
            measure.meaning() + ", by cell; walls are grey.",
            result ->
                Cropping.draw(
                    result, measure, part -> Maps.estimates(part, measure, measure.title())))
        .withVariables(onMaps().values(Rows::unmapped));
  }

  /** One figure if the combinations of all variables are few, and else one for each variable. */
  private List<Figure> panels() {
    Map<String, List<Figure.View>> views = new LinkedHashMap<>();
    for (Result result : onMaps().where(result -> !result.rows().unmapped().isEmpty()).all()) {
      List<Variable> varying = MapSheet.varying(result, result.estimates(measure));
      boolean few =
          Panels.combinations(result, measure, varying, Panels.MOST + 1).size() <= Panels.MOST;
      for (List<Variable> set :
          few && !varying.isEmpty() ? List.of(varying) : varying.stream().map(List::of).toList()) {
        views
            .computeIfAbsent(few ? "" : "-" + set.getFirst().name(), _ -> new ArrayList<>())
            .add(new Figure.View(result.setting(), () -> Panels.of(result, measure, set)));
      }
    }
    String caption = measure.meaning() + ", by cell, for each value; the maps share their scale.";
    return views.entrySet().stream()
        .map(
            each ->
                new Figure(measure.name() + "-panels" + each.getKey(), caption, each.getValue()))
        .toList();
  }

  private List<Figure> byValue(String name) {
    Results having =
        results.where(
            result ->
                result.rows().variables().size() > 1
                    && !result.rows().mapped().equals(name)
                    && result
                        .rows()
                        .variable(name)
                        .filter(variable -> variable.values().size() > 1)
                        .isPresent());
    String stem = measure.name() + "-of-" + name;
    String title = measure.title() + " by" + Labels.name(name).stripTrailing();
    String caption = measure.meaning() + ", by the variable's value.";
    List<Figure> figures = new ArrayList<>();
    figures.add(having.each(stem, caption, result -> explained(byValue(result, name, title))));
    Results few = having.where(result -> isFewWords(result.rows().variable(name).orElseThrow()));
    for (String axis : few.axes()) {
      figures.add(
          few.along(
              axis,
              stem,
              caption,
              series ->
                  explained(
                      StateCurves.of(
                          series.map(result -> grouped(result, name)),
                          measure,
                          new StateChoice(List.of()),
                          title,
                          "value"))));
    }
    return figures;
  }

  private Figure byAnyBox() {
    return results
        .where(result -> result.rows().boxes().size() > 1)
        .each(
            measure.name() + "-of-any-box",
            measure.meaning() + ", over the states that have some box in the cell.",
            result ->
                explained(
                    byValue(
                        result.pooling(result.rows().boxes(), Rows.BOX),
                        Rows.BOX,
                        measure.title() + " by a box's cell")));
  }

  private static boolean isFewWords(Variable variable) {
    return variable.values().size() <= Colors.SERIES.size()
        && variable.values().stream().filter(value -> Variable.coordinates(value) != null).count()
            <= 1;
  }

  private Result grouped(Result result, String name) {
    return result.by(result.rows().variable(name).orElseThrow(), measure);
  }

  private Chart byValue(Result result, String name, String title) {
    Result groups = grouped(result, name);
    Variable variable = groups.rows().variables().getFirst();
    if (groups.floor().isPresent() && !isFewWords(variable)) {
      return Maps.estimates(groups, measure, title);
    }
    if (variable.isNumeric() && groups.size() > Colors.SERIES.size()) {
      var curve =
          new Plots.Curve(
              "",
              IntStream.range(0, groups.size())
                  .mapToObj(
                      row ->
                          groups.span(
                              measure,
                              row,
                              Double.parseDouble(variable.value(row)),
                              groups.name(row)))
                  .toList());
      return Plots.curves(
              title,
              groups.subtitle().toString(),
              Axis.of(Labels.name(variable.name())),
              measure.axis(),
              List.of(curve))
          .chart();
    }
    List<Integer> ranked = groups.table().ranked(measure.column());
    if (measure.is(PlottedColumn.Trait.SUMMED) || !isFewWords(variable)) {
      return Plots.intervals(title, groups, measure, ranked, "highest and lowest");
    }
    Plots.Sheet sheet =
        Plots.list(
            title,
            groups.subtitle().toString(),
            measure.axis(),
            ranked.stream().map(groups::label).toList());
    for (int line = 0; line < ranked.size(); line++) {
      sheet.plot().ticks(Colors.GREY, members(result, name, groups, ranked.get(line), line));
    }
    sheet
        .plot()
        .intervals(
            Colors.BLUE,
            IntStream.range(0, ranked.size())
                .mapToObj(
                    line ->
                        groups.span(measure, ranked.get(line), line, groups.name(ranked.get(line))))
                .toList());
    return sheet
        .chart()
        .note(
            "Grey ticks are the rows in a mean, or "
                + MOST_TICKS
                + " of them from the highest to the lowest.");
  }

  /** The rows behind a group's mean, on its line of a list. They show how large a difference is. */
  private List<Plot.Point> members(Result result, String name, Result groups, int group, int line) {
    Variable variable = result.rows().variable(name).orElseThrow();
    String value = groups.rows().variables().getFirst().value(group);
    BitSet absorbing = result.rows().absorbing();
    List<Integer> rows =
        result.table().ranked(measure.column()).stream()
            .filter(
                row ->
                    variable.value(row).equals(value)
                        && absorbing.get(row) == groups.rows().absorbing().get(group))
            .toList();
    return Figure.spread(rows, MOST_TICKS).stream()
        .map(
            row ->
                new Plot.Point(
                    result.table().number(row, measure.column()),
                    line,
                    result.name(row) + "\n" + result.reading(measure, row)))
        .toList();
  }

  private Chart explained(Chart chart) {
    return chart.note(
        measure.is(PlottedColumn.Trait.SUMMED)
            ? "Each is the sum over the states with that value. A sum " + NO_INTERVAL
            : "Each is the mean over the states with that value, without absorbing ones unless all are. A mean "
                + NO_INTERVAL);
  }

  /**
   * A mean of several rows' errors would be taken for the error of their mean, so those have none.
   */
  Figure errors() {
    return onMaps()
        .where(
            result ->
                result.rows().unmapped().isEmpty()
                    && Rows.isFilled(result.table(), measure.column() + "_se"))
        .where(result -> Arrays.stream(result.halfWidths(measure)).allMatch(Double::isFinite))
        .each(
            measure.name() + "-error",
            "Half the width of each 95% interval, which includes the solver's proven bound.",
            result -> Cropping.draw(result, measure, part -> Maps.errors(part, measure)));
  }

  Figure ranking() {
    return results
        .where(
            result ->
                result.floor().filter(Floor::isComplete).isEmpty()
                    || !result.rows().unmapped().isEmpty())
        .each(
            measure.name() + "-ranking",
            "States from the highest to the lowest, with their intervals ("
                + measure.confidence()
                + "), which may be narrower than the dots.",
            result -> Plots.ranking(result, measure));
  }

  List<Figure> curves() {
    return results.axes().stream()
        .map(
            axis ->
                results
                    .where(result -> choice.rows(result.rows()).findAny().isPresent())
                    .along(
                        axis,
                        measure.name(),
                        measure.meaning()
                            + ", with its band ("
                            + measure.confidence()
                            + "). --states chooses the states.",
                        series ->
                            StateCurves.of(series, measure, choice, measure.title(), "state")))
        .toList();
  }
}
