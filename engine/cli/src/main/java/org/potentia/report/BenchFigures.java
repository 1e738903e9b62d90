package org.potentia.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.report.chart.Axis;
import org.potentia.report.chart.Chart;
import org.potentia.report.chart.Colors;
import org.potentia.report.chart.Labels;
import org.potentia.report.chart.Plot;
import org.potentia.report.export.Figure;
import org.potentia.table.AlignedText;
import org.potentia.table.Table;

/** Solvers side by side, from the fastest to the slowest. */
record BenchFigures(Table table, String subtitle) {
  private static final String SPEED = "samples_per_second";

  List<Figure> figures() {
    return List.of(
        figure(
            "speed",
            SPEED,
            "Samples per second",
            "Speed; a solver that does not apply has no bar."),
        figure("sweeps", "sweeps", "Sweeps per sample", "Passes over the model, or their like."),
        figure("error", "max_error", "Largest error", "The largest error measured in POWER."));
  }

  private Figure figure(String name, String column, String title, String caption) {
    return new Figure(
        "solver-" + name, caption, List.of(new Figure.View(Map.of(), () -> bars(column, title))));
  }

  private Chart bars(String column, String title) {
    // NaN sorts last.
    List<Integer> rows =
        IntStream.range(0, table.rows().size())
            .boxed()
            .sorted(Comparator.comparingDouble(row -> -table.number(row, SPEED)))
            .toList();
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
    Plots.Sheet sheet = Plots.list(title + ", by solver", subtitle, Axis.counting(title), labels);
    sheet.plot().bars(Colors.BLUE, ends);
    return sheet.chart();
  }
}
