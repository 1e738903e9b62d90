package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.internal.estimate.SolverBench;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.BadInputException;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/** Solvers side by side, from the fastest to the slowest. */
record BenchFigures(Map<String, String> settings, Table table) {
  private static final String SPEED = "samples_per_second";

  /** Refuses a file that {@code bench} did not write. */
  static BenchFigures read(StoredRun run) {
    Table table = run.table();
    if (table.rows().isEmpty() || !table.columns().containsAll(SolverBench.COLUMNS)) {
      throw new BadInputException(
          run.tableFile() + " is not the table that bench writes; run bench --out again");
    }
    var settings =
        new LinkedHashMap<>(Map.of("model", SettingTexts.fileName(run.model().source())));
    settings.putAll(SettingTexts.unusual(SettingTexts.of(List.of(run.settings()))));
    return new BenchFigures(settings, table);
  }

  List<Figure> figures() {
    return List.of(
        figure(
            "speed",
            SPEED,
            "Samples per second",
            "Speed. A solver that does not apply has no bar."),
        figure("sweeps", "sweeps", "Sweeps", "Passes over the model for a sample, or their like."),
        figure(
            "error",
            "max_error",
            "Largest error",
            "The largest error in POWER, against exact answers."));
  }

  private Figure figure(String name, String column, String title, String caption) {
    Map<String, List<Integer>> byGamma = new LinkedHashMap<>();
    for (int row = 0; row < table.rows().size(); row++) {
      byGamma
          .computeIfAbsent(Labels.plain(table.number(row, "gamma")), _ -> new ArrayList<>())
          .add(row);
    }
    List<Figure.View> views = new ArrayList<>();
    byGamma.forEach(
        (gamma, rows) -> {
          Map<String, String> setting = Map.of("gamma", gamma);
          var shown = new LinkedHashMap<>(settings);
          shown.putAll(setting);
          // NaN sorts last.
          rows.sort(Comparator.comparingDouble(row -> -table.number(row, SPEED)));
          views.add(
              new Figure.View(
                  byGamma.size() > 1 ? setting : Map.of(),
                  () -> bars(rows, column, title, new Subtitle(shown))));
        });
    return new Figure("solver-" + name, caption, views);
  }

  private Chart bars(List<Integer> rows, String column, String title, Subtitle subtitle) {
    List<String> labels = new ArrayList<>();
    List<Plot.Point> ends = new ArrayList<>();
    for (int row : rows) {
      String solver = String.valueOf(table.cell(row, "solver"));
      double value = table.number(row, column);
      if (Double.isFinite(value)) {
        ends.add(
            new Plot.Point(
                value, labels.size(), solver + "\n" + title + ": " + AlignedText.rounded(value)));
      }
      labels.add(Labels.name(solver));
    }
    Plots.Sheet sheet =
        Plots.list(title + ", by solver", subtitle.toString(), Axis.counting(title), labels);
    sheet.plot().bars(Colors.BLUE, ends);
    for (int row : rows) {
      if (table.cell(row, "note") instanceof String note && !note.isEmpty()) {
        sheet.chart().note(table.cell(row, "solver") + ": " + note + ".");
      }
    }
    return sheet.chart();
  }
}
