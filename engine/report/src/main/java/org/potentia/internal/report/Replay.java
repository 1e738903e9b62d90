package org.potentia.internal.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.report.chart.Network;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.report.chart.Reading;
import org.potentia.internal.report.chart.Token;
import org.potentia.internal.report.export.Animation;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.report.export.Page;
import org.potentia.internal.store.SafeFiles;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.BadInputException;
import org.potentia.model.Variable;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.table.Table;

/** A rollout as an animation over the rewards: on a map, on a graph, or else as a growing plot. */
public final class Replay {
  private static final int MAX_STEPS = 500;
  private static final List<String> AGENTS = List.of("H", "A");
  private static final List<String> COLORS = List.of(Colors.BLUE, Colors.RED);
  private static final Map<String, String> FACINGS =
      Map.of("up", "↑", "down", "↓", "left", "←", "right", "→");

  private final Rollout rollout;
  private final Subtitle subtitle;

  /** By agent and state. */
  private final double[][] rewards;

  private final ColorScale scale;

  private final Scene scene;

  /** Holds a place for each state, for one agent after another. */
  private final Optional<Floor> floor;

  /** What tells apart the states of one cell, for a single agent. */
  private final List<Variable> variables;

  /** The settings are those that the rollout does not know, such as {@code slip}. */
  public Replay(Rollout rollout, String modelName, Map<String, ?> given) {
    this.rollout = rollout;
    var settings = new LinkedHashMap<>(Map.of("model", SettingTexts.fileName(modelName)));
    settings.putAll(rollout.settings());
    SettingTexts.unusual(SettingTexts.of(List.of(given))).forEach(settings::putIfAbsent);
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
    scene = Scene.of(rollout.model());
    Rows rows =
        Rows.ofStates(
            places,
            rollout.agents() == 1 && rollout.model().grid() == null
                ? rollout.model().variables()
                : List.of(),
            scene);
    floor = rows.floor().filter(Floor::isComplete).filter(_ -> rows.mapsAgent());
    variables =
        rows.variables().stream()
            .filter(variable -> !variable.name().equals(rows.mapped()))
            .toList();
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
      SafeFiles.write(file, SafeFiles.text(page(frames)::write));
    }
  }

  private Page page(List<Figure.View> frames) {
    var figure = new Figure("rollout", "Play for one sample of rewards.", frames);
    long cells = floor.map(map -> map.cells().count()).orElse(0);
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
    List<Token> things =
        scene.drawing().stream()
            .flatMap(drawing -> drawing.tokens().stream())
            .filter(token -> !Scene.AGENT.equals(token.mover()))
            .toList();
    for (int agent = 0; agent < count; agent++) {
      Box box = CellMap.box(cells.cells(), first.x() + agent * pitch, top, side);
      var map = new CellMap(chart, box, cells.cells(), cells.open());
      map.axes("Row", "Column");
      Estimates values = Estimates.plain(rewardsInView(agent, state), new BitSet());
      map.color(scale, values);
      map.bar(scale);
      map.show(new Reading(scale.title(), "exact", values, cell -> cell, List.of()));
      map.tokens(things, valuesAt(state), !variables.isEmpty());
      if (variables.isEmpty()) {
        map.numbers(scale, values);
      } else {
        map.rule();
      }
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
        drawAgent(chart, who, path, state);
      }
    }
    if (!variables.isEmpty()) {
      chart.note(
          rollout.mdp().stateName(state)
              + ", with reward "
              + AlignedText.rounded(rewards[0][state])
              + ".");
      chart.note("Colours: the reward there, with all else as now. White: no such state.");
      scene
          .drawing()
          .map(Drawing::legend)
          .filter(legend -> !legend.isEmpty())
          .ifPresent(legend -> chart.note(legend + ". A faint thing is used up."));
    }
    return chart;
  }

  private Map<String, String> valuesAt(int state) {
    return variables.stream()
        .collect(
            Collectors.toMap(
                Variable::name,
                variable -> variable.value(state),
                (one, _) -> one,
                LinkedHashMap::new));
  }

  private double[] rewardsInView(int agent, int now) {
    double[] values = Estimates.filled(floor.orElseThrow().cells().count(), Double.NaN);
    for (int state = 0; state < rewards[agent].length; state++) {
      if (rollout.agents() == 1
          ? isLike(state, now)
          : cell(1 - agent, state) == cell(1 - agent, now)) {
        values[cell(agent, state)] = rewards[agent][state];
      }
    }
    return values;
  }

  /** Whether two states differ in the agent's cell at most. */
  private boolean isLike(int state, int other) {
    for (Variable variable : variables) {
      if (variable.index(state) != variable.index(other)) {
        return false;
      }
    }
    return true;
  }

  private int cell(int agent, int state) {
    return floor.orElseThrow().cell(agent * rewards[agent].length + state);
  }

  /** Among numbers, agents keep to opposite corners, clear of each other and of the middle. */
  private void drawAgent(Chart chart, int agent, List<Box> places, int state) {
    double size = places.getFirst().width();
    double shift = variables.isEmpty() ? (agent == 0 ? -0.35 : 0.35) * size : 0;
    List<Box> path = places.stream().map(place -> place.moved(shift, shift)).toList();
    boolean alone = rollout.agents() == 1;
    chart.traveller(
        path,
        Math.max(7, (variables.isEmpty() ? 0.14 : 0.2) * size),
        alone ? Colors.RED : COLORS.get(agent),
        alone
            ? FACINGS.getOrDefault(
                valuesAt(state).getOrDefault("facing", ""), variables.isEmpty() ? "" : "A")
            : AGENTS.get(agent));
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
      curves.add(new Plots.Curve(rewards.length == 1 ? "" : AGENTS.get(agent), spans));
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
