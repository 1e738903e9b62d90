package org.potentia.internal.report;

import static org.potentia.internal.table.AlignedText.rounded;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

/**
 * One job's rows: the results at a single position of the sliders.
 *
 * @param subtitle names the model and the settings
 * @param setting the value of each setting that varies in the run
 * @param floor where the states lie, if they are cells
 * @param graph the dynamics, if the model is small and no grid
 */
public record Result(
    Table table,
    Subtitle subtitle,
    Map<String, String> setting,
    Optional<Floor> floor,
    Optional<Mdp> graph) {

  static final String UNDECIDED = "undecided";

  int size() {
    return table.rows().size();
  }

  public boolean has(PlottedColumn measure) {
    return table.columns().contains(measure.column()) && table.cell(0, measure.column()) != null;
  }

  /**
   * The most samples in which an action is undecided. Tables from release 0.1.0 do not tell, and a
   * pair's column of that name is not about actions.
   */
  static long mostUndecided(Table table) {
    return table.columns().contains(UNDECIDED) && table.columns().contains("action")
        ? (long) Arrays.stream(table.numbers(UNDECIDED)).filter(count -> count > 0).max().orElse(0)
        : 0;
  }

  /** A column by row, with NaN where it is empty. */
  double[] numbers(String column) {
    return table.numbers(column);
  }

  double[] halfWidths(PlottedColumn measure) {
    double[] low = numbers(measure.low());
    double[] high = numbers(measure.high());
    Arrays.setAll(high, row -> (high[row] - low[row]) / 2);
    return high;
  }

  /** It holds the intervals too, which keeps noise from filling it where states hardly differ. */
  ColorScale scale(PlottedColumn measure) {
    return ColorScale.covering(
        measure.title(),
        ColorScale.Ramp.VIRIDIS,
        numbers(measure.column()),
        numbers(measure.low()),
        numbers(measure.high()));
  }

  /** All rows if they are so few; else those nearest to evenly spaced estimates. Highest first. */
  List<Integer> representatives(PlottedColumn measure, int most) {
    if (size() <= most) {
      return table.ranked(measure.column());
    }
    double[] values = numbers(measure.column());
    DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
    double step = (all.getMax() - all.getMin()) / (most - 1);
    return IntStream.range(0, most)
        .mapToObj(i -> nearest(values, all.getMax() - i * step))
        .distinct()
        .toList();
  }

  private static int nearest(double[] values, double aim) {
    int nearest = 0;
    for (int row = 1; row < values.length; row++) {
      if (Math.abs(values[row] - aim) < Math.abs(values[nearest] - aim)) {
        nearest = row;
      }
    }
    return nearest;
  }

  String text(int row, String column) {
    return String.valueOf(table.cell(row, column));
  }

  /** The row's state, which may be joint. */
  String state(int row) {
    return state(row, UnaryOperator.identity());
  }

  private String state(int row, UnaryOperator<String> shown) {
    return table.columns().contains("state_h")
        ? "H " + shown.apply(text(row, "state_h")) + ", A " + shown.apply(text(row, "state_a"))
        : shown.apply(text(row, "state"));
  }

  /** What the row is about: a state, or an action in one. */
  String name(int row) {
    return name(row, UnaryOperator.identity());
  }

  /** The name on an axis. Each part is cut to fit, so that a long one hides no other. */
  String label(int row) {
    return " " + name(row, part -> Labels.name(part).strip()) + " ";
  }

  private String name(int row, UnaryOperator<String> shown) {
    boolean acts = table.columns().contains("action");
    return state(row, shown) + (acts ? ": " + shown.apply(text(row, "action")) : "");
  }

  /** The row's estimate and interval, for a place on an axis. */
  Plot.Span span(PlottedColumn measure, int row, double place, String heading) {
    return new Plot.Span(
        place,
        table.number(row, measure.column()),
        table.number(row, measure.low()),
        table.number(row, measure.high()),
        heading + "\n" + reading(measure, row));
  }

  /** The row's estimate and interval in words. */
  String reading(PlottedColumn measure, int row) {
    return reading(
        measure.title(),
        table.number(row, measure.column()),
        table.number(row, measure.low()),
        table.number(row, measure.high()));
  }

  static String reading(String title, double value, double low, double high) {
    String interval = " (95%: " + AlignedText.interval(low, high) + ")";
    return title + ": " + rounded(value) + (Double.isNaN(low) ? "" : interval);
  }
}
