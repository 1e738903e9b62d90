package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;

/** The layouts of a single plot, and the listing of estimates that any results can have. */
final class Plots {
  private static final int MAX_LISTED = 40;
  private static final int LINE_HEIGHT = 22;

  /** A chart and its only plot. */
  record Sheet(Chart chart, Plot plot) {}

  /** A named line in a band. */
  record Curve(String name, List<Plot.Span> spans) {}

  private Plots() {}

  /** Curves, with a legend if there are several. */
  static Chart curves(String title, String subtitle, Axis x, Axis y, List<Curve> curves) {
    var box = new Box(Plot.LEFT, Chart.TOP, 500, 340);
    List<String> labels = curves.stream().map(curve -> Labels.name(curve.name)).toList();
    boolean several = curves.size() > 1;
    double width = box.right() + (several ? Labels.width(labels) + 64 : 24);
    var chart = new Chart(width, box.bottom() + Chart.BOTTOM, title, subtitle);
    var plot = new Plot(chart, box, x, y);
    for (int i = 0; i < curves.size(); i++) {
      plot.curve(labels.get(i), i, curves.get(i).spans);
    }
    if (several) {
      plot.legend();
    }
    return chart;
  }

  /** For one quantity against another. */
  static Sheet square(String title, String subtitle, Axis x, Axis y) {
    var box = new Box(Plot.LEFT, Chart.TOP, 480, 440);
    var chart = new Chart(box.right() + 36, box.bottom() + Chart.BOTTOM, title, subtitle);
    return new Sheet(chart, new Plot(chart, box, x, y));
  }

  /** For a line about each label. */
  static Sheet list(String title, String subtitle, Axis values, List<String> labels) {
    double height = Math.max(labels.size() * LINE_HEIGHT, Chart.LEAST_HEIGHT - Chart.BOTTOM);
    var box = new Box(Math.max(Labels.width(labels) + 24, Plot.LEFT), Chart.TOP, 480, height);
    var chart = new Chart(box.right() + 56, box.bottom() + Chart.BOTTOM, title, subtitle);
    return new Sheet(chart, new Plot(chart, box, values, Axis.listing("", labels).downward()));
  }

  /** The rows' estimates with their intervals. Of many rows, the first and last are shown. */
  static Chart intervals(Result result, PlottedColumn measure, List<Integer> rows) {
    int left = rows.size() - MAX_LISTED;
    List<String> labels = new ArrayList<>();
    List<Plot.Span> spans = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (left > 0 && i == MAX_LISTED / 2) {
        labels.add("… " + left + " more ");
        i += left;
      }
      String name = result.name(rows.get(i));
      spans.add(result.span(measure, rows.get(i), labels.size(), name));
      labels.add(result.label(rows.get(i)));
    }
    Sheet sheet = list(measure.title(), result.subtitle().toString(), measure.axis(), labels);
    sheet.plot.intervals(Colors.BLUE, spans);
    return sheet.chart;
  }
}
