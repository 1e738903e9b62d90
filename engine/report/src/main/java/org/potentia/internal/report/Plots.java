package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;

/** The layouts of a single plot, and the listing of estimates that any results can have. */
final class Plots {
  private static final int MAX_LISTED = 40;
  private static final int LINE_HEIGHT = 22;
  private static final int LEGEND_LINE = 24;
  private static final int WIDEST_LEGEND = 240;

  /** A chart and its only plot. */
  record Sheet(Chart chart, Plot plot) {}

  /** A named line in a band. */
  record Curve(String name, List<Plot.Span> spans) {}

  private Plots() {}

  /** Curves, with a legend of those that have names. Long names go beneath the plot. */
  static Sheet curves(String title, String subtitle, Axis x, Axis y, List<Curve> curves) {
    var box = new Box(Plot.LEFT, Chart.TOP, 500, 340);
    List<String> labels = curves.stream().map(curve -> Labels.line(curve.name)).toList();
    boolean named = curves.stream().anyMatch(curve -> !curve.name.isEmpty());
    int legend = named ? Labels.width(labels) + 64 : 24;
    boolean beneath = legend > WIDEST_LEGEND;
    double bottom = box.bottom() + Chart.BOTTOM;
    var chart =
        beneath
            ? new Chart(
                Math.max(box.right() + 24, box.x() + legend),
                bottom + 12 + LEGEND_LINE * curves.size(),
                title,
                subtitle)
            : new Chart(box.right() + legend, bottom, title, subtitle);
    var plot = new Plot(chart, box, x, y);
    for (int i = 0; i < curves.size(); i++) {
      plot.curve(labels.get(i), i, curves.get(i).spans);
    }
    if (named) {
      plot.legend(beneath ? box.x() - 6 : box.right() + 14, beneath ? bottom - 6 : box.y());
    }
    return new Sheet(chart, plot);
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

  /**
   * The rows from the highest to the lowest. Of many, or of cells, those that absorb are left out.
   */
  static Chart ranking(Result result, PlottedColumn measure) {
    List<Integer> all = result.table().ranked(measure.column());
    Estimates estimates = result.estimates(measure);
    List<Integer> live = all.stream().filter(estimates::isOnScale).toList();
    if (measure.is(PlottedColumn.Trait.FROM_ZERO) && all.size() > MAX_LISTED) {
      // The lowest are all but zero.
      return intervals(measure.title(), result, measure, all.subList(0, MAX_LISTED), "")
          .note(
              "Shown are the highest "
                  + MAX_LISTED
                  + " of "
                  + Labels.counted(all.size(), "row")
                  + ".");
    }
    boolean small = all.size() <= MAX_LISTED && result.floor().isEmpty();
    if (small || live.isEmpty() || live.size() == all.size()) {
      return intervals(measure.title(), result, measure, all, "highest and lowest");
    }
    return intervals(measure.title(), result, measure, live, "highest and lowest")
        .note("It leaves out " + Labels.counted(all.size() - live.size(), "absorbing state") + ".");
  }

  /**
   * The rows' estimates with their intervals. Of many rows, the first and last are shown.
   *
   * @param ends what those are
   */
  static Chart intervals(
      String title, Result result, PlottedColumn measure, List<Integer> rows, String ends) {
    int left = rows.size() - MAX_LISTED;
    List<String> labels = new ArrayList<>();
    List<Plot.Span> spans = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (left > 0 && i == MAX_LISTED / 2) {
        labels.add(" ⋮ ");
        i += left;
      }
      String name = result.name(rows.get(i));
      spans.add(result.span(measure, rows.get(i), labels.size(), name));
      labels.add(result.label(rows.get(i)));
    }
    Sheet sheet = list(title, result.subtitle().toString(), measure.axis(), labels);
    sheet.plot.intervals(Colors.BLUE, spans);
    return left > 0
        ? sheet.chart.note(
            "Shown are the "
                + ends
                + " "
                + MAX_LISTED / 2
                + " of "
                + Labels.counted(rows.size(), "row")
                + ".")
        : sheet.chart;
  }
}
