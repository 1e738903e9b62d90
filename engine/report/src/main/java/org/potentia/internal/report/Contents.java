package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.report.export.Page;
import org.potentia.internal.table.ColumnRows;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/** What a report shows: the figures that some results have, under the report's options. */
public final class Contents {
  /** So many rows make a page of about 60 MB. */
  private static final int MAX_TABLE_ROWS = 2_000_000;

  private final ReportOptions options;
  private final StateChoice states;
  private final Table table;
  private final Map<Kind, Results> results;
  private final Map<String, Object> facts = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Figure> figures = new ArrayList<>();

  /** Those that follow from more than the table's estimates, and so cannot be sliced. */
  private final List<Figure> whole;

  private final Map<String, List<String>> at;
  private final Optional<Differences> difference;

  private Contents(Jobs jobs, List<Figure> whole, ReportOptions options) {
    this.options = options;
    this.whole = whole;
    table = jobs.table();
    results = jobs.byKind();
    states = options.states();
    states.check(
        results.values().stream().flatMap(each -> each.all().stream()).map(Result::rows).toList());
    Map<String, List<String>> choices = new LinkedHashMap<>();
    results
        .values()
        .forEach(
            each ->
                each.choices()
                    .forEach((key, values) -> choices.merge(key, values, Contents::union)));
    difference = options.difference(choices);
    figures.addAll(figuresOf(Map.of()));
    // Some figures have sliders of their own, such as that for the action.
    figures.stream()
        .flatMap(figure -> figure.views().stream())
        .flatMap(view -> view.setting().entrySet().stream())
        .distinct()
        .forEach(
            position ->
                choices.merge(position.getKey(), List.of(position.getValue()), Contents::union));
    at = options.at(choices);
    BadInputException.require(
        difference.isEmpty()
            || figures.stream().anyMatch(figure -> figure.name().contains("-difference")),
        "--difference: the two sides share no state, action or event; name two that do",
        "difference");
    if (table.rows().size() > MAX_TABLE_ROWS) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "the page leaves out a table of over %,d rows; open the CSV file",
              MAX_TABLE_ROWS));
    }
  }

  private static List<String> union(List<String> some, List<String> more) {
    return some.containsAll(more)
        ? some
        : Stream.concat(some.stream(), more.stream()).distinct().toList();
  }

  public static Contents of(StoredRun run, ReportOptions options) {
    Contents contents;
    if (run.command().equals("bench")) {
      BenchFigures bench = BenchFigures.read(run);
      contents = new Contents(new Jobs(bench.table(), List.of()), bench.figures(), options);
    } else {
      Jobs jobs = Jobs.of(run);
      contents =
          new Contents(
              jobs,
              run.hasSamples() ? SampleFigures.of(jobs, run.folder(), options.states()) : List.of(),
              options);
    }
    contents.facts.putAll(run.facts());
    contents.facts.remove("settings");
    contents.facts.putAll(run.settings());
    if (run.facts().get("failures") instanceof List<?> failures) {
      failures.forEach(failure -> contents.warnings.add("a job failed: " + failure));
      if (failures.isEmpty() && Boolean.FALSE.equals(run.facts().get("complete"))) {
        contents.warnings.add("the sweep has not finished, so some settings have no results yet");
      }
    }
    return contents;
  }

  public static Contents of(
      Table table, Model model, Map<String, ?> settings, ReportOptions options) {
    // Several threads make the page, and a lazy table need not be safe for them.
    Jobs jobs = Jobs.of(ColumnRows.copyOf(table), model, settings);
    var contents = new Contents(jobs, List.of(), options);
    contents.facts.putAll(SettingTexts.of(List.of(settings)));
    return contents;
  }

  /** The figures, with the results divided by these values of their variables. */
  private List<Figure> figuresOf(Map<String, List<String>> values) {
    List<Figure> differences = new ArrayList<>();
    List<Figure> all = new ArrayList<>();
    results.forEach(
        (kind, unsplit) -> {
          Results split = unsplit;
          Results sides = unsplit;
          for (Map.Entry<String, List<String>> variable : values.entrySet()) {
            split = split.split(variable.getKey(), variable.getValue());
            boolean isSubtracted =
                difference.filter(of -> of.key().equals(variable.getKey())).isPresent();
            sides = isSubtracted ? sides : sides.split(variable.getKey(), variable.getValue());
          }
          for (PlottedColumn measure : kind.measures()) {
            Results having = split.where(result -> result.has(measure));
            all.addAll(
                figuresOf(kind, having, options.range().map(measure::within).orElse(measure)));
            if (difference.isPresent()) {
              differences.addAll(
                  figuresOf(
                      kind,
                      difference
                          .get()
                          .of(
                              PairFigures.of(sides, measure).where(result -> result.has(measure)),
                              measure),
                      measure.difference()));
            }
          }
          if (kind == Kind.PAIR) {
            all.addAll(PairFigures.ofBoth(split));
          } else if (kind == Kind.COMPARE) {
            all.addAll(new CompareFigures(split).all());
          }
        });
    return Stream.of(differences, all, whole)
        .flatMap(List::stream)
        .filter(figure -> !figure.views().isEmpty())
        .toList();
  }

  private List<Figure> figuresOf(Kind kind, Results some, PlottedColumn own) {
    if (some.all().isEmpty()) {
      return List.of();
    }
    Results marked = PairFigures.of(some, own);
    PlottedColumn measure =
        options.sharesRange() ? own.within(own.scale(everyView(marked, own)).range()) : own;
    return switch (kind) {
      case STATES, VISITS, PAIR -> new StateFigures(marked, measure, states).all();
      case ACTIONS, IMPACT -> new ActionFigures(marked, measure, states).all();
      case EVENTS -> new EventFigures(marked, measure).all();
      case COMPARE -> List.of();
    };
  }

  /** The estimates by row and by cell, between which those of any slice lie. */
  private static List<Estimates> everyView(Results results, PlottedColumn measure) {
    return results.all().stream()
        .flatMap(
            result ->
                result.floor().isPresent()
                    ? Stream.of(result.estimates(measure), Maps.byCell(result, measure))
                    : Stream.of(result.estimates(measure)))
        .toList();
  }

  private Medium medium() {
    return Medium.pageOf(results.values().stream().mapToLong(Results::rowsOnMaps).sum());
  }

  public Page page(String title) {
    var start = new LinkedHashMap<String, String>();
    at.forEach((key, values) -> start.put(key, values.getFirst()));
    return new Page(
        title,
        facts,
        figures,
        medium(),
        table.rows().size() > MAX_TABLE_ROWS ? table.slice(0, 0) : table,
        warnings,
        start);
  }

  /** The figures with the views that may be saved as pictures. */
  public List<Figure> pictures() {
    return (at.isEmpty() ? figures : figuresOf(at))
        .stream()
            .map(figure -> figure.withViews(figure.views().stream().filter(this::isAsked).toList()))
            .toList();
  }

  private boolean isAsked(Figure.View view) {
    return view.setting().entrySet().stream()
        .allMatch(
            position ->
                at.getOrDefault(position.getKey(), List.of(position.getValue()))
                    .contains(position.getValue()));
  }

  /** The most views of each figure to save. */
  public int mostPictures() {
    return options.pictures(at);
  }

  /** What the user should be told about the page. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>(warnings);
    if (medium() != Medium.PAGE) {
      notes.add(
          "to keep the page small, its maps show no numbers on hover, and no one value of a variable");
    }
    return notes;
  }
}
