package org.potentia.report;

import static org.potentia.table.AlignedText.rounded;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.potentia.model.Mdp;
import org.potentia.report.chart.ColorScale;
import org.potentia.report.chart.Plot;
import org.potentia.table.Table;

/**
 * One job's rows: the results at a single position of the sliders.
 *
 * @param subtitle names the model and the settings
 * @param setting the value of each setting that varies in the run
 * @param floor where the states lie, if they are cells
 * @param graph the dynamics, if the model is small and no grid
 */
record Result(
    Table table,
    Subtitle subtitle,
    Map<String, String> setting,
    Optional<Floor> floor,
    Optional<Mdp> graph) {

  int size() {
    return table.rows().size();
  }

  boolean has(Measure measure) {
    return table.columns().contains(measure.column()) && table.cell(0, measure.column()) != null;
  }

  /** A column by row, with NaN where it is empty. */
  double[] numbers(String column) {
    return IntStream.range(0, size()).mapToDouble(row -> table.number(row, column)).toArray();
  }

  double[] halfWidths(Measure measure) {
    return IntStream.range(0, size())
        .mapToDouble(
            row -> (table.number(row, measure.high()) - table.number(row, measure.low())) / 2)
        .toArray();
  }

  /** It holds the intervals too, which keeps noise from filling it where states hardly differ. */
  ColorScale scale(Measure measure) {
    return ColorScale.covering(
        measure.title(),
        ColorScale.Ramp.VIRIDIS,
        numbers(measure.column()),
        numbers(measure.low()),
        numbers(measure.high()));
  }

  /** The rows from the highest estimate to the lowest. */
  List<Integer> ranked(Measure measure) {
    double[] values = numbers(measure.column());
    return IntStream.range(0, size())
        .boxed()
        .sorted(Comparator.comparingDouble(row -> -values[row]))
        .toList();
  }

  /** All rows if they are so few; else those nearest to evenly spaced estimates. Highest first. */
  List<Integer> representatives(Measure measure, int most) {
    List<Integer> ranked = ranked(measure);
    if (ranked.size() <= most) {
      return ranked;
    }
    double[] values = numbers(measure.column());
    double step = (values[ranked.getFirst()] - values[ranked.getLast()]) / (most - 1);
    return IntStream.range(0, most)
        .mapToDouble(i -> values[ranked.getFirst()] - i * step)
        .mapToObj(
            aim ->
                Collections.min(
                    ranked, Comparator.comparingDouble(row -> Math.abs(values[row] - aim))))
        .distinct()
        .toList();
  }

  String text(int row, String column) {
    return String.valueOf(table.cell(row, column));
  }

  /** The row's state, which may be joint. */
  String state(int row) {
    return table.columns().contains("state_h")
        ? "H " + text(row, "state_h") + ", A " + text(row, "state_a")
        : text(row, "state");
  }

  /** What the row is about: a state, or an action in one. */
  String name(int row) {
    return state(row) + (table.columns().contains("action") ? ": " + text(row, "action") : "");
  }

  /** The row's estimate and interval, for a place on an axis. */
  Plot.Span span(Measure measure, int row, double place, String heading) {
    return new Plot.Span(
        place,
        table.number(row, measure.column()),
        table.number(row, measure.low()),
        table.number(row, measure.high()),
        heading + "\n" + reading(measure, row));
  }

  /** The row's estimate and interval in words. */
  String reading(Measure measure, int row) {
    return reading(
        measure.title(),
        table.number(row, measure.column()),
        table.number(row, measure.low()),
        table.number(row, measure.high()));
  }

  static String reading(String title, double value, double low, double high) {
    String interval = " (95%: " + rounded(low) + " to " + rounded(high) + ")";
    return title + ": " + rounded(value) + (Double.isNaN(low) ? "" : interval);
  }
}
