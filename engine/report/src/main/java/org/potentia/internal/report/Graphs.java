package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Network;
import org.potentia.model.Mdp;

/** Small models as graphs. */
final class Graphs {
  private Graphs() {}

  /** Whether the model is small, and the rows are its states. */
  static boolean canDraw(Result result) {
    return result
        .rows()
        .scene()
        .graph()
        .filter(mdp -> result.rows().states().stream().anyMatch(mdp.stateNames()::contains))
        .isPresent();
  }

  /** The graph coloured by an estimate. A state that has no row is grey. */
  static Chart of(Result result, PlottedColumn measure) {
    Mdp mdp = result.rows().scene().graph().orElseThrow();
    Estimates rows = result.estimates(measure);
    List<Network.Node> nodes = new ArrayList<>();
    mdp.stateNames().forEach(name -> nodes.add(new Network.Node(name, Double.NaN, name)));
    for (int row = 0; row < result.size(); row++) {
      String name = result.name(row);
      int state = mdp.stateNames().indexOf(name);
      if (state >= 0) {
        nodes.set(
            state,
            new Network.Node(name, rows.value(row), name + "\n" + result.reading(measure, row)));
      }
    }
    // A small graph is often about its absorbing states, so they stay on the scale.
    Estimates all = result.withRows(result.rows().withAbsorbing(_ -> false)).estimates(measure);
    return new Network(nodes, edges(mdp))
        .chart(measure.title(), result.subtitle().toString(), measure.scale(List.of(all)));
  }

  /** An edge for each pair of states that some action joins. */
  static List<Network.Edge> edges(Mdp mdp) {
    List<Network.Edge> edges = new ArrayList<>();
    for (int state = 0; state < mdp.stateCount(); state++) {
      Map<Integer, Network.Edge> byTarget = new TreeMap<>();
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        boolean certain = mdp.endTransition(choice) - mdp.firstTransition(choice) == 1;
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          int target = mdp.target(t);
          var bare =
              new Network.Edge(
                  state, target, false, mdp.stateName(state) + " → " + mdp.stateName(target));
          Network.Edge known = byTarget.getOrDefault(target, bare);
          String tip =
              known.tip()
                  + "\n"
                  + mdp.actionName(choice)
                  + ": "
                  + Labels.digits(mdp.probability(t), 6);
          byTarget.put(target, new Network.Edge(state, target, certain || known.certain(), tip));
        }
      }
      edges.addAll(byTarget.values());
    }
    return edges;
  }
}
