package org.potentia.format;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.potentia.format.DotParser.Edge;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * Reads a digraph in one of POWERplay's dialects. In the plain one, nodes are states and each edge
 * is a sure move named after its head. The weighted one has {@link BracketedIds}.
 */
final class GraphvizReader implements DotParser.Listener {
  private enum Dialect {
    UNKNOWN,
    PLAIN,
    WEIGHTED
  }

  /** An entry of {@link #pending} while it grows, and its share of the builder. */
  private static final double BYTES_PER_PENDING = 140;

  private static final Pattern LABEL_BREAK = Pattern.compile("[\\s:;=()]+|,\\s|\\\\n");

  private final MdpBuilder builder;
  private Dialect dialect = Dialect.UNKNOWN;
  private long line;
  private boolean hasOutcomes;
  private boolean labelled;

  /** Nodes met before the first edge or compound name showed the dialect. */
  private final List<String> earlyNodes = new ArrayList<>();

  /** A strict graph's probabilities by choice and target, held while later edges may reset them. */
  private final Long2DoubleLinkedOpenHashMap pending = new Long2DoubleLinkedOpenHashMap();

  private final BitSet offered = new BitSet();

  /** An outcome of each action that no state has offered yet. */
  private final Int2ObjectLinkedOpenHashMap<Edge> unoffered = new Int2ObjectLinkedOpenHashMap<>();

  private GraphvizReader(Path file) {
    builder =
        Mdp.builder().source(file.toString()).shareRead(() -> TextFiles.shareRead(file, line));
  }

  static Model read(Path file) throws IOException {
    var reader = new GraphvizReader(file);
    DotParser.parse(file, reader);
    return reader.build(file);
  }

  @Override
  public void node(String id) {
    if (dialect == Dialect.PLAIN) {
      builder.state(id);
    } else if (BracketedIds.isCompound(id)) {
      settle(Dialect.WEIGHTED);
    } else if (dialect == Dialect.UNKNOWN) {
      earlyNodes.add(id);
    } else {
      BracketedIds.parts(id).forEach(builder::state);
    }
  }

  @Override
  public void edge(Edge edge) {
    settle(Dialect.PLAIN);
    line = edge.line();
    builder.line(line);
    if (dialect == Dialect.PLAIN) {
      plainEdge(edge);
    } else {
      weightedEdge(edge);
    }
  }

  private void settle(Dialect shown) {
    if (dialect == Dialect.UNKNOWN) {
      dialect = shown;
      earlyNodes.forEach(this::node);
      earlyNodes.clear();
    }
  }

  private void plainEdge(Edge edge) {
    String label = edge.attributes().label();
    labelled |= !label.isEmpty();
    String weight = edge.attributes().weight();
    if ((weight != null && Numbers.parseOrNaN(weight) != 1) || holdsChance(label)) {
      throw edge.fault(
          "an edge between states is a sure move, so it takes no weight, and no probability"
              + " in its label; for chance, write"
              + " \"[s]\" -> \"[a]__[s]\" and \"[a]__[s]\" -> \"[t]__[a]__[s]\" [weight=0.5]");
    }
    int choice = builder.choice(builder.state(edge.tail()), edge.head());
    if (!offered.get(choice)) {
      offered.set(choice);
      builder.add(choice, builder.state(edge.head()), 1);
    }
  }

  /**
   * Whether a label such as {@code 0.3} or {@code go: 1/2} gives its edge a probability below 1.
   */
  private static boolean holdsChance(String label) {
    return !label.isEmpty()
        && LABEL_BREAK
            .splitAsStream(label)
            .mapToDouble(Numbers::parseOrNaN)
            .anyMatch(number -> number > 0 && number < 1);
  }

  private void weightedEdge(Edge edge) {
    List<String> parts = BracketedIds.step(edge);
    if (parts.size() != 2 && parts.size() != 3) {
      throw edge.fault(
          "in a weighted graph, write each edge as \"[s]\" -> \"[a]__[s]\" or \"[a]__[s]\" ->"
              + " \"[t]__[a]__[s]\"");
    }
    int choice = builder.choice(builder.state(parts.getLast()), parts.get(parts.size() - 2));
    if (parts.size() == 2) {
      offered.set(choice);
      unoffered.remove(choice);
      return;
    }
    if (!offered.get(choice)) {
      unoffered.putIfAbsent(choice, edge);
    }
    hasOutcomes = true;
    int next = builder.state(parts.getFirst());
    if (edge.replaces()) {
      hold((long) choice << 32 | next, edge);
    } else {
      builder.add(choice, next, edge.probability());
    }
  }

  private void hold(long key, Edge edge) {
    pending.put(key, pending.containsKey(key) ? edge.after(pending.get(key)) : edge.probability());
    Streamed.checkSize(edge.file(), line, pending.size(), BYTES_PER_PENDING);
  }

  private Model build(Path file) {
    settle(Dialect.PLAIN);
    if (!unoffered.isEmpty()) {
      throw unoffered
          .get(unoffered.firstIntKey())
          .fault("no edge leads to this action; add one from its state, or remove its outcomes");
    }
    if (dialect == Dialect.WEIGHTED && !hasOutcomes) {
      throw new BadInputException(
          file + ": no action has an outcome, so this seems to be a policy; give a model");
    }
    builder.line(0);
    for (var entry : pending.long2DoubleEntrySet()) {
      long key = entry.getLongKey();
      builder.add((int) (key >> 32), (int) key, entry.getDoubleValue());
    }
    pending.clear();
    pending.trim();
    Model model =
        Model.of(builder.build())
            .withDetail("dialect", dialect == Dialect.PLAIN ? "plain" : "weighted");
    return labelled
        ? model.withNote("edge labels are not read: each edge is a sure move, named after its head")
        : model;
  }
}
