package org.potentia.report;

import static org.potentia.table.AlignedText.rounded;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.potentia.format.NpyReader;
import org.potentia.model.BadInputException;
import org.potentia.report.chart.Axis;
import org.potentia.report.chart.Box;
import org.potentia.report.chart.Chart;
import org.potentia.report.chart.Colors;
import org.potentia.report.chart.Labels;
import org.potentia.report.chart.Plot;
import org.potentia.report.chart.Range;
import org.potentia.report.export.Figure;

/** Figures of the samples that {@code --save-samples} kept. */
final class SampleFigures {
  private static final int MOST_STATES = 9;
  private static final int MOST_SAMPLES = 1_000_000;
  private static final int MOST_POINTS = 1500;
  private static final int BINS = 30;
  private static final int PANELS_ACROSS = 3;

  private final Results results;
  private final NpyReader rewards;
  private final NpyReader power;
  private final List<String> states;

  /** Indices of {@link #states}, from the highest POWER to the lowest if the table has it. */
  private final List<Integer> shown;

  SampleFigures(Results results, Path folder) {
    this.results = results;
    rewards = NpyReader.open(folder.resolve("rewards.npy"));
    power = NpyReader.openStack(folder.resolve("power.npy"));
    Result first = results.all().getFirst();
    states =
        IntStream.range(0, first.size())
            .mapToObj(row -> first.text(row, "state"))
            .distinct()
            .toList();
    if (!power
        .shape()
        .equals(List.of((long) results.all().size(), rewards.rowCount(), (long) states.size()))) {
      throw new BadInputException(
          folder
              + ": power.npy and rewards.npy do not fit the table; run the command again with --save-samples");
    }
    shown =
        first.has(Measure.POWER)
            ? first.representatives(Measure.POWER, MOST_STATES)
            : Figure.spread(IntStream.range(0, states.size()).boxed().toList(), MOST_STATES);
  }

  List<Figure> figures() {
    String limits = ", in up to " + MOST_STATES + " states and the first million samples.";
    return List.of(
        results.each(
            "power-samples",
            "How the samples' terms in POWER are spread" + limits,
            this::powerHistograms),
        results
            .where(_ -> shown.size() > 1)
            .each(
                "power-sample-pairs",
                "Two states' terms in POWER, for the first " + MOST_POINTS + " samples.",
                this::scatter),
        new Figure(
            "reward-samples",
            "How the rewards are spread" + limits,
            // A row for a belief has no reward of its own.
            states.size() < rewards.rowLength()
                ? List.of()
                : List.of(new Figure.View(Map.of(), this::rewardHistograms))));
  }

  private Chart powerHistograms(Result result) {
    List<double[]> samples = shown.stream().map(state -> terms(result, state)).toList();
    return histograms("POWER", result.subtitle(), shown, samples, Colors.BLUE);
  }

  private Chart rewardHistograms() {
    List<Integer> rewarded = shown.stream().filter(state -> state < rewards.rowLength()).toList();
    List<double[]> samples = rewarded.stream().map(state -> column(rewards, 0, state)).toList();
    Subtitle subtitle = results.all().getFirst().subtitle().without("gamma").without("samples");
    return histograms("Reward", subtitle, rewarded, samples, Colors.VERMILION);
  }

  private double[] terms(Result result, int state) {
    int job =
        IntStream.range(0, results.all().size())
            .filter(i -> results.all().get(i).setting().equals(result.setting()))
            .findFirst()
            .orElseThrow();
    return column(power, job * rewards.rowCount(), state);
  }

  /** A job that reached its precision early has NaN for later samples. */
  private double[] column(NpyReader array, long firstRow, int state) {
    return LongStream.range(0, Math.min(rewards.rowCount(), MOST_SAMPLES))
        .mapToDouble(sample -> array.get(firstRow + sample, state))
        .filter(Double::isFinite)
        .toArray();
  }

  private Chart histograms(
      String title, Subtitle subtitle, List<Integer> which, List<double[]> samples, String color) {
    int across = which.size() == 4 ? 2 : Math.min(PANELS_ACROSS, which.size());
    double width = across == PANELS_ACROSS ? 270 : 580.0 / across;
    double height = 200;
    var chart =
        new Chart(
            across * width + 28,
            Chart.TOP + Math.ceilDiv(which.size(), across) * height,
            title + " by sample",
            subtitle.toString());
    Range range = Range.covering(samples.toArray(double[][]::new));
    for (int i = 0; i < which.size(); i++) {
      int row = i / across;
      var box =
          new Box(i % across * width + 68, Chart.TOP + row * height + 20, width - 68, height - 76);
      Axis values =
          Axis.of(i + across < which.size() ? "" : title).between(range.low(), range.high());
      Axis shares = Axis.counting(i % across == 0 ? "% of samples" : "").titleGap(38);
      chart.heading(box, Labels.name(states.get(which.get(i))));
      new Plot(chart, box, values.sparse(), shares.sparse())
          .histogram(color, bins(samples.get(i), range));
    }
    return chart;
  }

  private static List<Plot.Point> bins(double[] samples, Range range) {
    int[] counts = new int[BINS];
    Arrays.stream(samples)
        .forEach(value -> counts[Math.min(BINS - 1, (int) (range.share(value) * BINS))]++);
    double step = range.width() / BINS;
    List<Plot.Point> bins = new ArrayList<>();
    for (int bin = 0; bin < BINS; bin++) {
      double from = range.low() + bin * step;
      String tip = rounded(from) + " to " + rounded(from + step) + ": " + counts[bin] + " samples";
      bins.add(new Plot.Point(from + step / 2, 100.0 * counts[bin] / samples.length, tip));
    }
    return bins;
  }

  private Chart scatter(Result result) {
    double[] x = terms(result, shown.getLast());
    double[] y = terms(result, shown.getFirst());
    List<Plot.Point> points =
        IntStream.range(0, Math.min(x.length, MOST_POINTS))
            .mapToObj(
                i ->
                    new Plot.Point(
                        x[i],
                        y[i],
                        "Sample " + i + ": " + rounded(y[i]) + " against " + rounded(x[i])))
            .toList();
    Plots.Sheet sheet =
        Plots.square(
            "POWER in two states, by sample",
            result.subtitle().toString(),
            axis(shown.getLast()),
            axis(shown.getFirst()));
    Range range = Range.covering(Arrays.copyOf(x, points.size()), Arrays.copyOf(y, points.size()));
    sheet.plot().guide(range.low(), range.low(), range.high(), range.high());
    sheet.plot().dots(Colors.BLUE, points);
    return sheet.chart();
  }

  private Axis axis(int state) {
    return Axis.of("POWER in" + Labels.name(states.get(state)));
  }
}
