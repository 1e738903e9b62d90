package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.table.AlignedText;
import org.potentia.table.Table;

/** Figures of {@code compare}: the two sides, their difference, and the vote. */
record CompareFigures(Results results) {
  private static final String VOTE = "vote";
  private static final String DIFFERENCE = "difference";

  /** The interval is that of the difference within each sample. */
  private static final PlottedColumn LEAD =
      new PlottedColumn(
          "Difference", "", "", DIFFERENCE, "low", "high", Set.of(), Optional.empty());

  List<Figure> all() {
    List<Figure> figures = new ArrayList<>();
    for (String quantity : quantities(DIFFERENCE)) {
      Results means = rowsOf(DIFFERENCE, quantity);
      String name = "compare-" + quantity.replace('_', '-');
      String caption =
          "The first side's mean less the second's, on the same samples, with its 95% interval.";
      for (String axis : means.axes()) {
        figures.add(means.along(axis, name, caption, series -> differences(series, quantity)));
        figures.add(
            means.along(
                axis,
                name + "-sides",
                "Each side's mean. Only their difference has an interval.",
                series -> sides(series, quantity)));
      }
      if (means.axes().isEmpty()) {
        figures.add(means.each(name, caption, result -> difference(result, quantity)));
      }
    }
    for (String quantity : quantities(VOTE)) {
      // The run's samples are those of its means.
      Results votes =
          rowsOf(VOTE, quantity)
              .map(
                  vote ->
                      new Result(
                          vote.table(),
                          vote.rows(),
                          vote.subtitle().without("samples"),
                          vote.setting()));
      String name = "vote-" + quantity.replace('_', '-');
      String caption = "The shares of the orbit's judged members that favour each side.";
      votes
          .axes()
          .forEach(
              axis ->
                  figures.add(votes.along(axis, name, caption, series -> votes(series, quantity))));
      if (votes.axes().isEmpty()) {
        figures.add(votes.each(name, caption, result -> vote(result, quantity)));
      }
    }
    return figures;
  }

  private List<String> quantities(String section) {
    return results.all().stream()
        .flatMap(result -> rows(result, section).mapToObj(row -> text(result, row, "quantity")))
        .distinct()
        .toList();
  }

  private static IntStream rows(Result result, String section) {
    return IntStream.range(0, result.size())
        .filter(row -> text(result, row, "section").equals(section));
  }

  private static String text(Result result, int row, String column) {
    return String.valueOf(result.table().cell(row, column));
  }

  /** The results that have this row, with it alone. */
  private Results rowsOf(String section, String quantity) {
    return results
        .map(
            result ->
                result.where(
                    row ->
                        text(result, row, "section").equals(section)
                            && text(result, row, "quantity").equals(quantity)))
        .where(result -> result.size() > 0);
  }

  private static String words(String quantity) {
    return quantity.replace("next_", "next-state ").replace('_', ' ').replace("power", "POWER");
  }

  /** The first side and the second. */
  private static List<String> sideNames(Result result) {
    Map<String, String> asked = result.subtitle().settings();
    // On an axis, 0,1 would look like a number.
    UnaryOperator<String> name =
        result.rows().scene().drawing().isPresent() ? Spelling::asCell : text -> text;
    String avoided = asked.get("avoid");
    return avoided != null
        ? List.of("any other outcome", "surely ending at " + name.apply(avoided))
        : List.of(
            asked.getOrDefault(
                "set",
                asked.getOrDefault("action", name.apply(asked.getOrDefault("state", "first")))),
            name.apply(asked.getOrDefault("versus", "second")));
  }

  private static String title(Result result) {
    List<String> sides = sideNames(result);
    return Labels.line(sides.getFirst()).strip() + " minus " + Labels.line(sides.getLast()).strip();
  }

  private Chart differences(CurveData series, String quantity) {
    Result last = series.results().getLast();
    Plots.Sheet sheet =
        series.sheet(
            "Difference in " + words(quantity),
            Axis.counting(Labels.line(title(last))),
            List.of(series.curve(LEAD, 0, "")));
    sheet.plot().guide(series.place(series.results().getFirst()), 0, series.place(last), 0);
    return withTheorems(sheet.chart(), series.results());
  }

  private static Chart sides(CurveData series, String quantity) {
    List<String> names = sideNames(series.results().getLast());
    return series.chart(
        "Mean " + words(quantity),
        Axis.of("Mean " + words(quantity)),
        List.of(
            series.line(names.getFirst(), result -> result.table().number(0, "first")),
            series.line(names.getLast(), result -> result.table().number(0, "second"))));
  }

  private Chart difference(Result result, String quantity) {
    List<String> names = sideNames(result);
    Plots.Sheet sheet =
        Plots.list(
            "Difference in " + words(quantity),
            result.subtitle().toString(),
            Axis.counting(Labels.line(title(result))),
            List.of(""));
    sheet.plot().intervals(Colors.BLUE, List.of(result.span(LEAD, 0, 0, title(result))));
    Table row = result.table();
    sheet
        .chart()
        .note(
            "%s: %s, against %s: %s. %s."
                .formatted(
                    names.getFirst(),
                    AlignedText.rounded(row.number(0, "first")),
                    names.getLast(),
                    AlignedText.rounded(row.number(0, "second")),
                    result.reading(LEAD, 0)));
    return withTheorems(sheet.chart(), List.of(result));
  }

  /** The verdicts are the same at every discount, and a run stores them with only one. */
  private Chart withTheorems(Chart chart, List<Result> shown) {
    List<List<String>> verdicts =
        results.apartFrom("gamma").values().stream()
            .filter(
                group ->
                    group.stream()
                        .anyMatch(
                            result ->
                                shown.stream()
                                    .anyMatch(one -> one.setting().equals(result.setting()))))
            .map(
                group ->
                    group.stream()
                        .flatMap(
                            result -> rows(result, "theorem").mapToObj(row -> verdict(result, row)))
                        .distinct()
                        .toList())
            .distinct()
            .toList();
    if (verdicts.size() == 1) {
      verdicts.getFirst().forEach(chart::note);
    } else {
      chart.note("The theorems' verdicts differ along this axis; the table has them.");
    }
    return chart;
  }

  private static String verdict(Result result, int row) {
    boolean holds = text(result, row, "holds").equals("true");
    String outcome =
        holds
            ? (text(result, row, "strict").equals("true") ? "holds, strictly" : "holds")
            : "not shown (" + text(result, row, "status").replace('_', ' ') + ")";
    String part =
        result.table().cell(row, "part") == null ? "" : "(" + text(result, row, "part") + ")";
    return text(result, row, "name")
        + part
        + ", on "
        + text(result, row, "quantity")
        + ": "
        + outcome
        + ".";
  }

  /** Each outcome's column, with its name in a figure. */
  private static Map<String, String> outcomes(List<Result> shown) {
    List<String> names = sideNames(shown.getLast());
    var outcomes = new LinkedHashMap<String, String>();
    outcomes.put("greater", "for " + names.getFirst());
    outcomes.put("less", "for " + names.getLast());
    outcomes.put("equal", "equal");
    if (shown.stream().anyMatch(result -> share(result, Result.UNDECIDED) > 0)) {
      outcomes.put(Result.UNDECIDED, Result.UNDECIDED);
    }
    return outcomes;
  }

  private static double share(Result result, String outcome) {
    return result.table().number(0, outcome) / result.table().number(0, "samples");
  }

  private static Chart votes(CurveData series, String quantity) {
    List<Plots.Curve> curves = new ArrayList<>();
    outcomes(series.results())
        .forEach((column, name) -> curves.add(series.line(name, result -> share(result, column))));
    return withPoll(
        series.chart("Vote on " + words(quantity), Axis.counting("Share of the members"), curves),
        series.results());
  }

  private static Chart vote(Result result, String quantity) {
    List<String> labels = new ArrayList<>();
    List<Plot.Point> ends = new ArrayList<>();
    outcomes(List.of(result))
        .forEach(
            (column, name) -> {
              ends.add(
                  new Plot.Point(
                      share(result, column),
                      labels.size(),
                      name + ": " + text(result, 0, column) + " members"));
              labels.add(Labels.line(name));
            });
    Plots.Sheet sheet =
        Plots.list(
            "Vote on " + words(quantity),
            result.subtitle().toString(),
            Axis.counting("Share of the members"),
            labels);
    sheet.plot().bars(Colors.BLUE, ends);
    return withPoll(sheet.chart(), List.of(result));
  }

  private static Chart withPoll(Chart chart, List<Result> shown) {
    boolean exact = shown.stream().allMatch(result -> text(result, 0, "exact").equals("true"));
    LongSummaryStatistics judged =
        shown.stream()
            .mapToLong(result -> (long) result.table().number(0, "samples"))
            .summaryStatistics();
    String count =
        "The count, of "
            + (judged.getMin() < judged.getMax() ? "at least " : "")
            + Labels.counted(judged.getMin(), "member")
            + ", is ";
    return chart.note(
        count
            + (exact
                ? "exact."
                : "not exact; the table has the interval of the first side's lead."));
  }
}
