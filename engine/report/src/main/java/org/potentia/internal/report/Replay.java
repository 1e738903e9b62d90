package org.potentia.internal.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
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

/** A rollout as an animation over the rewards: on a map, on a graph, or else as a growing plot. */
public final class Replay {
  private static final int MAX_STEPS = 500;
  private static final List<String> AGENTS = List.of("H", "A");
  private static final List<String> COLORS = List.of(Colors.BLUE, Colors.RED);

  private final Rollout rollout;
  private final Subtitle subtitle;

  /** By agent and state. */
  private final double[][] rewards;

  private final ColorScale scale;

  /** Holds a place for each state, for one agent after another. */
  private final Optional<Floor> floor;

  public Replay(Rollout rollout, String modelName) {
    this.rollout = rollout;
    var settings = new LinkedHashMap<>(Map.of("model", modelName));
    settings.putAll(rollout.settings());
    this.subtitle = new Subtitle(settings);
    rewards = new double[rollout.agents()][rollout.mdp().stateCount()];
    List<String> places = new ArrayList<>();
    for (int agent = 0; agent < rewards.length; agent++) {
      for (int state = 0; state < rewards[agent].length; state++) {
        rewards[agent][state] = rollout.reward(agent, state);
        places.add(rollout.place(agent, state));
      }
    }
    scale = ColorScale.covering("Reward", ColorScale.Ramp.VIRIDIS, rewards);
    floor = Floor.of(places, Optional.ofNullable(rollout.model().grid())).filter(Floor::isComplete);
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
    IntFunction<Chart> frame = floor.isPresent() ? this::maps : small ? this::graph : this::plot;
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
      var figure = new Figure("rollout", "Optimal play for one sample of rewards.", frames);
      long cells = floor.map(map -> (long) map.cells().height() * map.cells().width()).orElse(0L);
      Medium medium = Medium.pageOf(cells * rollout.agents() * figure.views().size());
      SafeFiles.write(
          file, Page.of("Potentia rollout", subtitle.settings(), List.of(figure), medium));
    }
  }

  private String title(int step) {
    return "Step " + step + " of " + rollout.steps();
  }

  /** A map of each agent's rewards. Those of a pair depend on where the other agent is now. */
  private Chart maps(int step) {
    Floor cells = floor.orElseThrow();
    int count = rollout.agents();
    double top = Chart.TOP + (count - 1) * 22;
    int side = count == 1 ? Maps.side(cells.cells()) : 360;
    Box first = CellMap.box(cells.cells(), CellMap.LEFT, top, side);
    double pitch = first.right() + ColorScale.BAR_SPACE - 24;
    var chart =
        new Chart(
            count * pitch + 24, first.bottom() + Chart.BOTTOM, title(step), subtitle.toString());
    int state = rollout.state(step);
    for (int agent = 0; agent < count; agent++) {
      Box box = CellMap.box(cells.cells(), first.x() + agent * pitch, top, side);
      var map = new CellMap(chart, box, cells.cells(), "Row", "Column");
      double[] values = rewardsInView(agent, state);
      map.heat(scale, values);
      map.reading(scale.title(), values);
      if (count > 1) {
        chart.heading(
            box, AGENTS.get(agent) + "'s rewards, with " + AGENTS.get(1 - agent) + " where it is");
      }
      for (int shown = 0; shown < count; shown++) {
        int who = shown;
        List<Box> path =
            IntStream.rangeClosed(0, step)
                .mapToObj(past -> map.place(cell(who, rollout.state(past))))
                .toList();
        drawAgent(chart, who, path);
      }
    }
    return chart;
  }

  private double[] rewardsInView(int agent, int now) {
    double[] values = floor.orElseThrow().cells().walls();
    for (int state = 0; state < rewards[agent].length; state++) {
      if (rollout.agents() == 1 || cell(1 - agent, state) == cell(1 - agent, now)) {
        values[cell(agent, state)] = rewards[agent][state];
      }
    }
    return values;
  }

  private int cell(int agent, int state) {
    return floor.orElseThrow().cell(agent * rewards[agent].length + state);
  }

  /** Agents keep to opposite corners, clear of each other and of the number in the middle. */
  private void drawAgent(Chart chart, int agent, List<Box> places) {
    double size = places.getFirst().width();
    double shift = (agent == 0 ? -0.35 : 0.35) * size;
    List<Box> path = places.stream().map(place -> place.moved(shift, shift)).toList();
    boolean alone = rollout.agents() == 1;
    chart.traveller(
        path,
        Math.max(7, 0.14 * size),
        alone ? Colors.RED : COLORS.get(agent),
        alone ? "" : AGENTS.get(agent));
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
      curves.add(new Plots.Curve(AGENTS.get(agent), spans));
    }
    String title = title(step) + ": " + rollout.mdp().stateName(rollout.state(step));
    return Plots.curves(
        title, subtitle.toString(), Axis.of("Step").between(0, rollout.steps()), values, curves);
  }
}
