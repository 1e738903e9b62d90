package org.potentia.internal.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.export.Figure;

/** A curve for each of some states. Where there are too many, it picks some and says how. */
final class StateCurves {
  private static final int USUAL = 7;
  private static final int MOST = Colors.SERIES.size();

  private StateCurves() {}

  static Chart of(
      CurveData series, PlottedColumn measure, StateChoice choice, String title, String noun) {
    Result last = series.results().getLast();
    int[] candidates = choice.rows(last.rows()).toArray();
    // At the ends of a range, such as γ = 1, states often tie.
    Result middle = series.results().get((series.results().size() - 1) / 2);
    Estimates ranking =
        (middle.rows().states().equals(last.rows().states()) ? middle : last).estimates(measure);
    Set<Integer> shown = new LinkedHashSet<>();
    String how = "";
    if (candidates.length <= MOST) {
      Arrays.stream(candidates).forEach(shown::add);
    } else {
      int[] live = Arrays.stream(candidates).filter(ranking::isOnScale).toArray();
      int[] pool = live.length == 0 ? candidates : live;
      Set<Integer> extremes = extremes(series, measure, pool);
      shown.addAll(Figure.spread(List.copyOf(extremes), MOST));
      representatives(ranking, pool, USUAL).stream()
          .filter(_ -> shown.size() < USUAL)
          .forEach(shown::add);
      how =
          "Shown are %d of %s. At %s %s, the highest and the lowest%s are among them, or within their intervals."
              .formatted(
                  shown.size(),
                  Labels.counted(candidates.length, noun),
                  extremes.size() <= MOST ? "every" : "some values of",
                  Subtitle.symbol(series.axis()),
                  pool.length < candidates.length ? " that do not absorb" : "");
    }
    Chart chart =
        series.chart(
            title,
            measure.axis(),
            shown.stream()
                .sorted(Comparator.comparingDouble(row -> -ranking.value(row)))
                .map(row -> series.curve(measure, row, last.name(row)))
                .toList());
    return how.isEmpty() ? chart : chart.note(how);
  }

  /**
   * Rows among which, at each position, one is highest and one lowest, as far as intervals tell.
   */
  private static Set<Integer> extremes(CurveData series, PlottedColumn measure, int[] pool) {
    Result last = series.results().getLast();
    Set<Integer> picked = new LinkedHashSet<>();
    for (Result result : series.results()) {
      Estimates estimates = aligned(result, last, measure);
      for (int sign : new int[] {1, -1}) {
        Arrays.stream(pool)
            .filter(row -> Double.isFinite(estimates.value(row)))
            .boxed()
            .max(Comparator.comparingDouble(row -> sign * estimates.value(row)))
            .filter(
                best ->
                    picked.stream()
                        .noneMatch(
                            row ->
                                Double.isFinite(estimates.value(row))
                                    && estimates.overlap(best, row)))
            .ifPresent(picked::add);
      }
    }
    return picked;
  }

  /** A result's estimates, by the rows of another. */
  private static Estimates aligned(Result result, Result other, PlottedColumn measure) {
    Estimates own = result.estimates(measure);
    if (result.rows().states().equals(other.rows().states())) {
      return own;
    }
    var places = other.places();
    return own.grouped(other.size(), row -> places.getOrDefault(result.name(row), -1));
  }

  /** All rows if they are so few; else those nearest to evenly spaced estimates. Highest first. */
  static List<Integer> representatives(Estimates estimates, int[] rows, int most) {
    List<Integer> ranked =
        Arrays.stream(rows)
            .boxed()
            .sorted(Comparator.comparingDouble(row -> -estimates.value(row)))
            .toList();
    if (rows.length <= most) {
      return ranked;
    }
    double top = estimates.value(ranked.getFirst());
    double step = (top - estimates.value(ranked.getLast())) / (most - 1);
    return IntStream.range(0, most)
        .mapToObj(
            i ->
                ranked.stream()
                    .min(
                        Comparator.comparingDouble(
                            row -> Math.abs(estimates.value(row) - (top - i * step))))
                    .orElseThrow())
        .distinct()
        .toList();
  }
}
