package org.potentia.internal.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.report.chart.Network;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.export.Animation;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.report.export.Page;
import org.potentia.internal.store.SafeFiles;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.BadInputException;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.table.Table;

/** A rollout as an animation over the rewards: on a map, on a graph, or else as a growing plot. */
public final class Replay {
  private static final int MAX_STEPS = 500;

  private final Rollout rollout;
  private final Subtitle subtitle;

  /** By agent and state. */
  private final double[][] rewards;

  private final ColorScale scale;

  private final ReplayMaps maps;

  /** The settings are those that the rollout does not know, such as {@code slip}. */
  public Replay(Rollout rollout, String modelName, Map<String, ?> given) {
    this.rollout = rollout;
    var settings = new LinkedHashMap<>(Map.of("model", SettingTexts.fileName(modelName)));
    settings.putAll(rollout.settings());
    SettingTexts.unusual(SettingTexts.of(List.of(given))).forEach(settings::putIfAbsent);
    this.subtitle = new Subtitle(settings);
    rewards = new double[rollout.agents()][rollout.mdp().stateCount()];

    for (int agent = 0; agent < rewards.length; agent++) {
      for (int state = 0; state < rewards[agent].length; state++) {
        rewards[agent][state] = rollout.reward(agent, state);
      }
    }
    scale = ColorScale.covering("Reward", ColorScale.Ramp.VIRIDIS, rewards);

    maps = new ReplayMaps(rollout, rewards, scale);
  }

  /** Refuses an animation that {@link #write} could not make, before any work is done. */
  public static void check(Path file, int steps, Permission permission) throws IOException {
    if (!hasExtension(file, ".gif") && !hasExtension(file, ".html")) {
      throw new BadInputException("--animation " + file + ": name a .gif or .html file");
    }
    if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
      throw new BadInputException("--animation " + file + ": there is no folder for it; make one");
    }
    permission.require(file);
    if (steps > MAX_STEPS) {
      throw new BadInputException(
          "an animation has at most " + MAX_STEPS + " steps; give fewer --steps");
    }
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  /** Writes a GIF, or a page with a slider over the steps. */
  public void write(Path file) throws IOException {
    boolean small = rollout.agents() == 1 && rollout.mdp().stateCount() <= Network.MAX_NODES;
    IntFunction<Chart> frame =
        maps.cells() > 0
            ? step -> maps.frame(step, title(step), subtitle.toString())
            : small ? this::graph : this::plot;
    List<Figure.View> frames =
        IntStream.rangeClosed(0, rollout.steps())
            .mapToObj(
                step ->
                    new Figure.View(
                        Map.of("step", Integer.toString(step)), () -> frame.apply(step)))
            .toList();
    if (hasExtension(file, ".gif")) {
      SafeFiles.write(file, out -> Animation.write(frames, out));
    } else {
      SafeFiles.write(file, SafeFiles.text(page(frames)::write));
    }
  }

  private Page page(List<Figure.View> frames) {
    var figure = new Figure("rollout", "Play for one sample of rewards.", frames);
    long cells = maps.cells();
    Medium medium = Medium.pageOf(cells * rollout.agents() * frames.size());
    return new Page(
        "Potentia rollout",
        subtitle.settings(),
        List.of(figure),
        medium,
        rollout.table(),
        List.of(),
        Map.of());
  }

  /** With the actions that leave the state in view. */
  private String title(int step) {
    Table table = rollout.table();
    String actions =
        step == rollout.steps()
            ? ""
            : rollout.agents() == 1
                ? ":" + action(table, step, "action")
                : ": H" + action(table, step, "action_h") + ", A" + action(table, step, "action_a");
    return "Step " + step + " of " + rollout.steps() + actions;
  }

  private static String action(Table table, int step, String column) {
    return Labels.name(String.valueOf(table.cell(step, column))).stripTrailing();
  }

  private Chart graph(int step) {
    List<Network.Node> nodes = new ArrayList<>();
    for (int state = 0; state < rewards[0].length; state++) {
      String name = rollout.place(0, state);
      nodes.add(
          new Network.Node(
              name,
              rewards[0][state],
              name + "\nReward: " + AlignedText.rounded(rewards[0][state])));
    }
    var network = new Network(nodes, Graphs.edges(rollout.mdp()));
    Chart chart = network.chart(title(step), subtitle.toString(), scale);
    network.ring(chart, rollout.state(step), Colors.RED);
    return chart;
  }

  private Chart plot(int step) {
    Axis values = Axis.of(scale.title()).between(scale.range().low(), scale.range().high());
    List<Plots.Curve> curves = new ArrayList<>();
    for (int agent = 0; agent < rewards.length; agent++) {
      List<Plot.Span> spans = new ArrayList<>();
      for (int past = 0; past <= step; past++) {
        double reward = rewards[agent][rollout.state(past)];
        String tip =
            rollout.place(agent, rollout.state(past)) + "\nReward: " + AlignedText.rounded(reward);
        spans.add(new Plot.Span(past, reward, Double.NaN, Double.NaN, tip));
      }
      curves.add(new Plots.Curve(rewards.length == 1 ? "" : ReplayMaps.AGENTS.get(agent), spans));
    }
    return Plots.curves(
            title(step),
            subtitle.toString(),
            Axis.of("Step").between(0, rollout.steps()),
            values,
            curves)
        .chart()
        .note(
            "In" + Labels.line(rollout.mdp().stateName(rollout.state(step))).stripTrailing() + ".");
  }
}
