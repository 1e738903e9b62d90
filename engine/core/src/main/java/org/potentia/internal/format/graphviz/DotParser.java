package org.potentia.internal.format.graphviz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Probabilities;
import org.potentia.model.BadInputException;

/**
 * Streams the nodes and edges of a DOT digraph. It keeps no graph, since the weighted dialect's
 * node names would outweigh the model many times.
 */
public final class DotParser {
  /** Bounds the recursion. */
  private static final int DEEPEST_SUBGRAPH = 100;

  private static final double BYTES_PER_EDGE = 100;

  /** Told of each mention of a node and of each visible arrow, in the file's order. */
  public interface Listener {
    /** The defaults apply only if this is the node's first mention. */
    default void node(String id, DotAttributes defaults) {}

    /** Takes the attributes in a node's statement. */
    default void attributes(String id, DotAttributes own) {}

    void edge(Edge edge);
  }

  /**
   * An arrow from its tail to its head. An edge with {@code dir=both} is two.
   *
   * @param replaces whether the graph is strict, so that an earlier edge of these ends is this one
   */
  public record Edge(
      String tail, String head, DotAttributes attributes, boolean replaces, Path file, long line) {
    /** The probability, or else the weight. Graphviz's default weight is 1. */
    public double probability() {
      try {
        double probability = chance().isEmpty() ? 1 : Numbers.parse(chance());
        if (!Probabilities.isValid(probability)) {
          throw Probabilities.invalid(probability);
        }
        return probability;
      } catch (BadInputException e) {
        throw located(e);
      }
    }

    /** The probability once this edge has repeated an earlier one. */
    public double after(double earlier) {
      if (!replaces) {
        return earlier + probability();
      }
      return chance().isEmpty() ? earlier : probability();
    }

    private String chance() {
      return attributes.probability().isEmpty()
          ? attributes.get("weight")
          : attributes.probability();
    }

    public BadInputException fault(String message) {
      return located(new BadInputException(message));
    }

    private BadInputException located(BadInputException fault) {
      String edge = "edge " + Messages.quote(tail) + " -> " + Messages.quote(head);
      return fault.at(edge).at(file.toString(), line);
    }
  }

  /** The graph or a subgraph. Only a subgraph lists its nodes, since it may end an edge. */
  private static final class Scope {
    final Set<String> nodes = new LinkedHashSet<>();
    final Map<String, Scope> subgraphs = new HashMap<>();
    DotAttributes nodeDefaults = DotAttributes.NONE;
    DotAttributes edgeDefaults = DotAttributes.NONE;
  }

  private final Path file;
  private final DotTokens tokens;
  private final Listener listener;
  private final List<Scope> scopes = new ArrayList<>(List.of(new Scope()));
  private boolean strict;
  private double productEdges;

  private DotParser(Path file, DotTokens tokens, Listener listener) {
    this.file = file;
    this.tokens = tokens;
    this.listener = listener;
  }

  public static void parse(Path file, Listener listener) throws IOException {
    try (var in = new TextScanner(file)) {
      new DotParser(file, new DotTokens(in), listener).graph();
    }
  }

  private void graph() throws IOException {
    strict = tokens.accept("strict");
    if (tokens.at("graph")) {
      throw undirected();
    }
    tokens.expect("digraph");
    if (tokens.atId()) {
      tokens.id();
    }
    block();
    tokens.accept(";");
    if (!tokens.atEnd()) {
      throw tokens.fault("more follows the graph's closing brace; keep one graph in a file");
    }
  }

  private BadInputException undirected() {
    return tokens.fault("undirected graphs are not read; use 'digraph', and '->' for each way");
  }

  private void block() throws IOException {
    tokens.expect("{");
    while (!tokens.accept("}")) {
      if (tokens.atEnd()) {
        throw tokens.unexpected("'}'");
      }
      if (!tokens.accept(";")) {
        statement();
      }
    }
  }

  private void statement() throws IOException {
    Scope scope = scopes.getLast();
    if (tokens.accept("edge")) {
      scope.edgeDefaults = scope.edgeDefaults.with(attributes());
    } else if (tokens.accept("node")) {
      scope.nodeDefaults = scope.nodeDefaults.with(attributes());
    } else if (tokens.accept("graph")) {
      attributes();
    } else if (atSubgraph()) {
      edges(subgraph(), false);
    } else {
      String id = tokens.id();
      if (tokens.accept("=")) {
        tokens.id();
      } else {
        edges(nodes(id), true);
      }
    }
  }

  /** The rest of a statement that began with these nodes. It may hold no edge. */
  private void edges(Collection<String> first, boolean listed) throws IOException {
    long line = tokens.line();
    var ends = new ArrayList<Collection<String>>(List.of(first));
    while (tokens.accept("->")) {
      ends.add(atSubgraph() ? subgraph() : nodes(tokens.id()));
    }
    if (tokens.at("--")) {
      throw undirected();
    }
    DotAttributes own = attributes();
    if (ends.size() == 1 && listed) {
      first.forEach(id -> listener.attributes(id, own));
    }
    DotAttributes attributes = scopes.getLast().edgeDefaults.with(own);
    for (int i = 1; i < ends.size(); i++) {
      checkProduct((double) ends.get(i - 1).size() * ends.get(i).size(), line);
      for (String tail : ends.get(i - 1)) {
        for (String head : ends.get(i)) {
          arrows(new Edge(tail, head, attributes, strict, file, line));
        }
      }
    }
  }

  /** Reports an edge as it is drawn. An invisible one only shapes the picture. */
  private void arrows(Edge edge) {
    DotAttributes attributes = edge.attributes();
    if (attributes.isInvisible()) {
      return;
    }
    boolean forward = attributes.pointsToHead();
    boolean back = attributes.pointsToTail();
    // The weighted dialect's names tell the direction.
    if (forward || !BracketedIds.step(edge).isEmpty()) {
      listener.edge(edge);
    } else if (!back) {
      throw edge.fault(
          "it is drawn with no arrow; give it dir=forward or dir=both, and an arrowhead");
    }
    if (back && !(forward && edge.head().equals(edge.tail()))) {
      listener.edge(
          new Edge(
              /* tail= */ edge.head(),
              /* head= */ edge.tail(),
              attributes,
              strict,
              file,
              edge.line()));
    }
  }

  /** A few words can join every node of one subgraph to every node of another. */
  private void checkProduct(double edges, long line) {
    if (edges > 1) {
      productEdges += edges;
      Limits.checkEntries(productEdges, BYTES_PER_EDGE, file.toString(), line);
    }
  }

  /** A node, or several between commas as Graphviz itself allows. Ports are dropped. */
  private List<String> nodes(String first) throws IOException {
    var ids = new ArrayList<String>(1);
    do {
      ids.add(ids.isEmpty() ? first : tokens.id());
      listener.node(ids.getLast(), scopes.getLast().nodeDefaults);
      while (tokens.accept(":")) {
        tokens.id();
      }
    } while (tokens.accept(","));
    for (int depth = 1; depth < scopes.size(); depth++) {
      scopes.get(depth).nodes.addAll(ids);
    }
    return ids;
  }

  private boolean atSubgraph() {
    return tokens.at("{") || tokens.at("subgraph");
  }

  private Collection<String> subgraph() throws IOException {
    if (scopes.size() > DEEPEST_SUBGRAPH) {
      throw tokens.fault("subgraphs nest over " + DEEPEST_SUBGRAPH + " deep; flatten them");
    }
    Scope outer = scopes.getLast();
    Scope inner =
        tokens.accept("subgraph") && tokens.atId()
            ? outer.subgraphs.computeIfAbsent(tokens.id(), _ -> new Scope())
            : new Scope();
    if (inner.edgeDefaults.equals(DotAttributes.NONE)) {
      inner.edgeDefaults = outer.edgeDefaults;
    }
    if (inner.nodeDefaults.equals(DotAttributes.NONE)) {
      inner.nodeDefaults = outer.nodeDefaults;
    }
    scopes.add(inner);
    block();
    return scopes.removeLast().nodes;
  }

  /** Reads any lists of attributes. */
  private DotAttributes attributes() throws IOException {
    if (!tokens.at("[")) {
      return DotAttributes.NONE;
    }
    var values = new LinkedHashMap<String, String>(4);
    while (tokens.accept("[")) {
      while (!tokens.accept("]")) {
        values.put(DotAttributes.key(tokens.id()), tokens.accept("=") ? tokens.id() : "true");
        if (!tokens.accept(",")) {
          tokens.accept(";");
        }
      }
    }
    return new DotAttributes(values);
  }
}
