package org.potentia.internal.report;

import static org.potentia.internal.table.AlignedText.rounded;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.chart.Range;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.BadInputException;

/** Figures of the samples that {@code --save-samples} kept. */
final class SampleFigures {
  private static final int MAX_STATES = 9;
  private static final int MAX_SAMPLES = 1_000_000;
  private static final int MAX_POINTS = 1500;
  private static final int BINS = 30;
  private static final int PANELS_ACROSS = 3;
  private static final String LIMITS =
      ", in up to " + MAX_STATES + " states and the first million samples.";
  private static final String POINTS = ", for the first " + MAX_POINTS + " samples.";

  private final Results results;
  private final Result first;
  private final Path folder;
  private final NpyReader rewards;
  private final List<String> states;

  /** Indices of {@link #states}, from the highest POWER to the lowest if the table has it. */
  private final List<Integer> shown;

  private SampleFigures(Results results, Path folder, StateChoice choice) {
    this.results = results;
    this.folder = folder;
    first = results.all().getFirst();
    rewards = NpyReader.open(folder.resolve("rewards.npy"));
    states = first.rows().states().stream().distinct().toList();
    PlottedColumn measure =
        first.has(PlottedColumn.POWER_H) ? PlottedColumn.POWER_H : PlottedColumn.POWER;
    int[] rows = choice.rows(first.rows()).toArray();
    Set<String> chosen =
        Arrays.stream(rows).mapToObj(first.rows().states()::get).collect(Collectors.toSet());
    shown =
        first.has(measure)
            ? StateCurves.representatives(first.estimates(measure), rows, MAX_STATES)
            : Figure.spread(
                IntStream.range(0, states.size())
                    .filter(state -> chosen.contains(states.get(state)))
                    .boxed()
                    .toList(),
                MAX_STATES);
  }

  /** None where the rows are not all the states, as the arrays' columns are. */
  static List<Figure> of(Jobs jobs, Path folder, StateChoice choice) {
    Map<String, String> settings = jobs.all().getFirst().settings();
    return jobs.byKind().entrySet().stream()
        .filter(
            kind ->
                kind.getKey() != Kind.EVENTS
                    && !settings.containsKey("by")
                    && !settings.containsKey("where"))
        .map(Map.Entry::getValue)
        .filter(results -> choice.rows(results.all().getFirst().rows()).findAny().isPresent())
        .flatMap(results -> new SampleFigures(results, folder, choice).figures().stream())
        .toList();
  }

  private List<Figure> figures() {
    NpyReader power = stack("power.npy");
    if (first.has(PlottedColumn.POWER_H)) {
      NpyReader rewardsA = stack("rewards_a.npy");
      return List.of(
          powerHistograms(PlottedColumn.POWER_H, power),
          powerHistograms(PlottedColumn.POWER_A, stack("power_a.npy")),
          results.each(
              "reward-sample-pairs",
              "The agents' rewards in one joint state" + POINTS,
              result ->
                  scatter(
                      "Rewards by sample",
                      result,
                      "Reward of A",
                      column(rewardsA, result, 0, MAX_POINTS),
                      "Reward of H",
                      column(rewards, first, 0, MAX_POINTS))));
    }
    int low = shown.getLast();
    int high = shown.getFirst();
    return List.of(
        powerHistograms(PlottedColumn.POWER, power),
        results
            .where(_ -> low != high)
            .each(
                "power-sample-pairs",
                "Two states' terms in POWER" + POINTS,
                result ->
                    scatter(
                        "POWER in two states, by sample",
                        result,
                        powerIn(low),
                        column(power, result, low, MAX_POINTS),
                        powerIn(high),
                        column(power, result, high, MAX_POINTS))),
        new Figure(
            "reward-samples",
            "How the rewards are spread" + LIMITS,
            // With --only, the table has a belief and no states.
            states.size() < rewards.rowLength()
                ? List.of()
                : List.of(new Figure.View(Map.of(), this::rewardHistograms))));
  }

  /** An array by job, sample and state. */
  private NpyReader stack(String name) {
    NpyReader array = NpyReader.openStack(folder.resolve(name));
    if (!array
        .shape()
        .equals(List.of((long) results.all().size(), rewards.rowCount(), (long) states.size()))) {
      throw new BadInputException(
          folder.resolve(name)
              + " does not fit the table; run the command again with --save-samples");
    }
    return array;
  }

  /** One state's samples. A job that reached its precision early has NaN for later ones. */
  private double[] column(NpyReader array, Result result, int state, int most) {
    long firstRow =
        results.all().stream().map(Result::setting).toList().indexOf(result.setting())
            * rewards.rowCount();
    double[] samples = new double[(int) Math.min(rewards.rowCount(), most)];
    array.readColumn(firstRow, state, samples);
    int count = samples.length;
    while (count > 0 && Double.isNaN(samples[count - 1])) {
      count--;
    }
    return count == samples.length ? samples : Arrays.copyOf(samples, count);
  }

  private Figure powerHistograms(PlottedColumn measure, NpyReader power) {
    return results.each(
        measure.name() + "-samples",
        "How the samples' terms in " + measure.title() + " are spread" + LIMITS,
        result ->
            histograms(
                measure.title(),
                result.subtitle(),
                shown,
                state -> column(power, result, state, MAX_SAMPLES)));
  }

  private Chart rewardHistograms() {
    List<Integer> rewarded = shown.stream().filter(state -> state < rewards.rowLength()).toList();
    Subtitle subtitle = first.subtitle().without("gamma").without("samples");
    return histograms(
        "Reward", subtitle, rewarded, state -> column(rewards, first, state, MAX_SAMPLES));
  }

  private Chart histograms(
      String title, Subtitle subtitle, List<Integer> which, Function<Integer, double[]> read) {
    double[][] samples = which.stream().map(read).toArray(double[][]::new);
    int across = which.size() == 4 ? 2 : Math.min(PANELS_ACROSS, which.size());
    double width = across == PANELS_ACROSS ? 270 : 580.0 / across;
    double height = 200;
    var chart =
        new Chart(
            across * width + 28,
            Chart.TOP + Math.ceilDiv(which.size(), across) * height,
            title + " by sample",
            subtitle.toString());
    Range range = Range.covering(samples);
    for (int i = 0; i < which.size(); i++) {
      int row = i / across;
      var box =
          new Box(i % across * width + 68, Chart.TOP + row * height + 20, width - 68, height - 76);
      Axis values =
          Axis.of(i + across < which.size() ? "" : title).between(range.low(), range.high());
      Axis shares = Axis.counting(i % across == 0 ? "% of samples" : "").titleGap(38);
      chart.heading(box, Labels.name(states.get(which.get(i))));
      new Plot(chart, box, values.sparse(), shares.sparse())
          .histogram(Colors.BLUE, bins(samples[i], range));
    }
    return chart;
  }

  private static List<Plot.Point> bins(double[] samples, Range range) {
    int[] counts = new int[BINS];
    for (double value : samples) {
      counts[Math.min(BINS - 1, (int) (range.share(value) * BINS))]++;
    }
    double step = range.width() / BINS;
    List<Plot.Point> bins = new ArrayList<>();
    for (int bin = 0; bin < BINS; bin++) {
      double from = range.low() + bin * step;
      String tip = rounded(from) + " to " + rounded(from + step) + ": " + counts[bin] + " samples";
      bins.add(new Plot.Point(from + step / 2, 100.0 * counts[bin] / samples.length, tip));
    }
    return bins;
  }

  private static Chart scatter(
      String title, Result result, String xTitle, double[] x, String yTitle, double[] y) {
    List<Plot.Point> points =
        IntStream.range(0, x.length)
            .mapToObj(
                i ->
                    new Plot.Point(
                        x[i],
                        y[i],
                        "Sample " + i + ": " + rounded(y[i]) + " against " + rounded(x[i])))
            .toList();
    Plots.Sheet sheet =
        Plots.square(title, result.subtitle().toString(), Axis.of(xTitle), Axis.of(yTitle));
    Range range = Range.covering(x, y);
    sheet.plot().guide(range.low(), range.low(), range.high(), range.high());
    sheet.plot().dots(Colors.BLUE, points);
    return sheet.chart();
  }

  private String powerIn(int state) {
    return "POWER in" + Labels.name(states.get(state));
  }
}
