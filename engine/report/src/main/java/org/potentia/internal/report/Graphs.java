package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Network;
import org.potentia.model.Mdp;

/** Small models as graphs. */
final class Graphs {
  private Graphs() {}

  /** The graph coloured by POWER. */
  static Chart power(Result result) {
    Mdp mdp = result.graph().orElseThrow();
    List<Network.Node> nodes = new ArrayList<>();
    mdp.stateNames().forEach(name -> nodes.add(new Network.Node(name, Double.NaN, name)));
    for (int row = 0; row < result.size(); row++) {
      String name = result.name(row);
      int state = mdp.stateNames().indexOf(name);
      if (state >= 0) {
        double value = result.table().number(row, PlottedColumn.POWER.column());
        nodes.set(
            state,
            new Network.Node(name, value, name + "\n" + result.reading(PlottedColumn.POWER, row)));
      }
    }
    return new Network(nodes, edges(mdp))
        .chart("POWER", result.subtitle().toString(), result.scale(PlottedColumn.POWER));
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
