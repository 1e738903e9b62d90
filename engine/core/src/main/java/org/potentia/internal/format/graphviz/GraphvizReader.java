package org.potentia.internal.format.graphviz;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.Valuations;
import org.potentia.internal.format.graphviz.DotParser.Edge;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Numbering;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * Reads a digraph in one of POWERplay's dialects. In the plain one, nodes are states and each edge
 * is a sure move named after its head, unless attributes give its action and probability. The
 * weighted one has {@link BracketedIds}.
 */
public final class GraphvizReader implements DotParser.Listener {
  static final String CHANCE_FORM = "write edges as s -> t [action=go, probability=0.5]";

  /** The action of a state's edges that have a probability and name none, as in a Markov chain. */
  private static final String UNNAMED_ACTION = "step";

  private enum Dialect {
    UNKNOWN,
    PLAIN,
    WEIGHTED
  }

  /** An entry of {@link #pending} while it grows, and its share of the builder. */
  private static final double BYTES_PER_PENDING = 140;

  private final MdpBuilder builder;
  private final Set<String> helpers;
  private boolean mayHaveHelpers;
  private boolean hasUnnamedAction;
  private Dialect dialect = Dialect.UNKNOWN;
  private long line;
  private boolean hasOutcomes;
  private boolean labelled;

  /** Nodes met before the first edge or compound name showed the dialect. */
  private final List<String> earlyNodes = new ArrayList<>();

  /** A strict graph's probabilities by choice and target, held while later edges may reset them. */
  private final Long2DoubleLinkedOpenHashMap pending = new Long2DoubleLinkedOpenHashMap();

  /** The nodes that have variables. They may come before the dialect shows what state they are. */
  private final Numbering valued = new Numbering();

  private final Valuations valuations = new Valuations();

  private final BitSet offered = new BitSet();

  /** An outcome of each action that no state has offered yet. */
  private final Int2ObjectLinkedOpenHashMap<Edge> unoffered = new Int2ObjectLinkedOpenHashMap<>();

  private GraphvizReader(Path file, Set<String> helpers) {
    this.helpers = helpers;
    builder =
        Mdp.builder().source(file.toString()).shareRead(() -> TextFiles.shareRead(file, line));
  }

  public static Model read(Path file) throws IOException {
    var reader = new GraphvizReader(file, Set.of());
    DotParser.parse(file, reader);
    // A node's shape may be set after its edges, so a graph with helpers is read again.
    Set<String> helpers = reader.mayHaveHelpers ? DotHelperNodes.in(file) : Set.of();
    if (helpers.isEmpty()) {
      return reader.build(file);
    }
    reader = new GraphvizReader(file, helpers);
    DotParser.parse(file, reader);
    return reader
        .build(file)
        .withNote(
            "points and invisible nodes are not states: " + Messages.some(List.copyOf(helpers)));
  }

  @Override
  public void node(String id, DotAttributes defaults) {
    mayHaveHelpers |= defaults.mayHideNode();
    if (!helpers.contains(id)) {
      node(id);
    }
  }

  @Override
  public void attributes(String id, DotAttributes own) {
    mayHaveHelpers |= own.mayHideNode();
    own.values()
        .forEach(
            (key, value) -> {
              if (!Valuations.variable(key).isEmpty()) {
                valuations.put(valued.number(id), Valuations.variable(key), value);
              }
            });
  }

  private void node(String id) {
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
    if (helpers.contains(edge.tail())) {
      return;
    }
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
    DotAttributes attributes = edge.attributes();
    labelled |= !attributes.get("label").isEmpty();
    if (attributes.probability().isEmpty()) {
      refuseOtherChances(edge);
    }
    int state = builder.state(edge.tail());
    String action = attributes.get("action");
    double probability = edge.probability();
    if (!action.isEmpty()) {
      outcome(builder.choice(state, action), builder.state(edge.head()), edge);
    } else if (probability == 1) {
      int choice = builder.choice(state, edge.head());
      if (!offered.get(choice)) {
        offered.set(choice);
        builder.add(choice, builder.state(edge.head()), 1);
      }
    } else if (probability > 0) {
      hasUnnamedAction = true;
      outcome(builder.choice(state, UNNAMED_ACTION), builder.state(edge.head()), edge);
    }
  }

  /** A weight or a label could as well be a cost, so it is not taken for a probability. */
  private static void refuseOtherChances(Edge edge) {
    String weight = edge.attributes().get("weight");
    Optional<String> attribute =
        !weight.isEmpty() && Numbers.parseOrNaN(weight) != 1
            ? Optional.of("weight")
            : edge.attributes().possibleChance();
    if (attribute.isPresent()) {
      throw edge.fault(
          "an edge with no probability attribute is a sure move, but its "
              + attribute.get()
              + " may be meant as one; remove it, or for chance, "
              + CHANCE_FORM);
    }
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
    outcome(choice, builder.state(parts.getFirst()), edge);
  }

  private void outcome(int choice, int next, Edge edge) {
    if (edge.replaces()) {
      hold((long) choice << 32 | next, edge);
    } else {
      builder.add(choice, next, edge.probability());
    }
  }

  private void hold(long key, Edge edge) {
    pending.put(key, pending.containsKey(key) ? edge.after(pending.get(key)) : edge.probability());
    TextFiles.checkEntries(edge.file(), line, pending.size(), BYTES_PER_PENDING);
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
    Mdp mdp = mdp();
    boolean plain = dialect == Dialect.PLAIN;
    Model model =
        valuations
            .addTo(
                Model.of(mdp),
                state ->
                    valued.number(plain ? mdp.stateName(state) : "[" + mdp.stateName(state) + "]"))
            .withDetail("dialect", plain ? "plain" : "weighted");
    model = valuations.noted(model);
    return labelled
        ? model.withNote(
            "edge labels are not read; an edge's 'action' attribute, or else its head, names it")
        : model;
  }

  private Mdp mdp() {
    try {
      return builder.build();
    } catch (BadInputException e) {
      throw hasUnnamedAction
          ? new BadInputException(e.getMessage() + "; for several actions, " + CHANCE_FORM, e)
          : e;
    }
  }
}
