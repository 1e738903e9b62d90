package org.potentia.internal.format.graphviz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.potentia.internal.model.Messages;

/** Finds the nodes that only serve a picture, such as the dot from which a start arrow comes. */
final class DotHelperNodes implements DotParser.Listener {
  private final Map<String, DotAttributes> nodes = new LinkedHashMap<>();
  private final Map<String, DotParser.Edge> firstArrival = new HashMap<>();

  private DotHelperNodes() {}

  /**
   * The helpers. There are none where every node is drawn as one, which is then only a style.
   *
   * @throws BadInputException if an edge leads to one, since it may stand for chance or an end
   */
  static Set<String> in(Path file) throws IOException {
    var graph = new DotHelperNodes();
    DotParser.parse(file, graph);
    var helpers = new LinkedHashSet<>(graph.nodes.keySet());
    helpers.removeIf(id -> !graph.nodes.getOrDefault(id, DotAttributes.NONE).isHelperNode());
    if (helpers.size() == graph.nodes.size()) {
      return Set.of();
    }
    for (String helper : helpers) {
      DotParser.Edge arrival = graph.firstArrival.get(helper);
      if (arrival != null) {
        throw arrival.fault(
            Messages.quote(helper)
                + " is drawn as a point or not at all, so it may be no state; if it is one, give it"
                + " a visible shape, and for chance, "
                + GraphvizReader.CHANCE_FORM);
      }
    }
    return helpers;
  }

  @Override
  public void node(String id, DotAttributes defaults) {
    // The weighted dialect's actions and outcomes are no states, however they are drawn.
    if (!BracketedIds.isCompound(id)) {
      nodes.putIfAbsent(id, defaults);
    }
  }

  @Override
  public void attributes(String id, DotAttributes own) {
    nodes.computeIfPresent(id, (_, earlier) -> earlier.with(own));
  }

  @Override
  public void edge(DotParser.Edge edge) {
    if (nodes.containsKey(edge.head())) {
      firstArrival.putIfAbsent(edge.head(), edge);
    }
  }
}
