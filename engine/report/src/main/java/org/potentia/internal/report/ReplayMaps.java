package org.potentia.internal.report;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Reading;
import org.potentia.internal.report.chart.Token;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.LazyList;
import org.potentia.model.Variable;
import org.potentia.rollout.Rollout;

/** The frames of a rollout whose states are cells. */
final class ReplayMaps {
  static final List<String> AGENTS = List.of("H", "A");
  private static final List<String> COLORS = List.of(Colors.BLUE, Colors.RED);
  private static final Map<String, String> FACINGS =
      Map.of("up", "↑", "down", "↓", "left", "←", "right", "→");

  private final Rollout rollout;

  /** By agent and state. */
  private final double[][] rewards;

  private final ColorScale scale;
  private final Scene scene;

  /** Holds a place for each state, for one agent after another. */
  private final Optional<Floor> floor;

  /** What tells apart the states of one cell, for a single agent. */
  private final List<Variable> variables;

  ReplayMaps(Rollout rollout, double[][] rewards, ColorScale scale) {
    this.rollout = rollout;
    this.rewards = rewards;
    this.scale = scale;
    scene = Scene.of(rollout.model());
    int states = rollout.mdp().stateCount();
    List<String> places =
        new LazyList<>(rollout.agents() * states, i -> rollout.place(i / states, i % states));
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

  /** The cells of a map; 0 if the states have none. */
  int cells() {
    return floor.map(map -> map.cells().count()).orElse(0);
  }

  /** A map of each agent's rewards. Those of a pair depend on where the other agent is now. */
  Chart frame(int step, String title, String subtitle) {
    Floor cells = floor.orElseThrow();
    int count = rollout.agents();
    double top = Chart.TOP + (count - 1) * 22;
    int side = count == 1 ? MapSheet.side(cells.cells()) : 360;
    Box first = CellMap.box(cells.cells(), CellMap.LEFT, top, side);
    double pitch = first.right() + ColorScale.BAR_SPACE - 24;
    var chart = new Chart(count * pitch + 24, first.bottom() + Chart.BOTTOM, title, subtitle);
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
          ? RowGroups.compare(variables, state, now) == 0
          : cell(1 - agent, state) == cell(1 - agent, now)) {
        values[cell(agent, state)] = rewards[agent][state];
      }
    }
    return values;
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
}
