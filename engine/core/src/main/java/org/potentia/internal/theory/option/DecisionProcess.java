package org.potentia.internal.theory.option;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;

/**
 * An MDP in exact fractions, each of whose <em>nodes</em> stands for a distribution over the states
 * that carry reward. In an ordinary MDP a node is sure of its own state. In a belief MDP it is a
 * belief.
 */
public final class DecisionProcess {
  private final Mdp graph;
  private final List<String> stateNames;
  private final IntFunction<RationalVector> belief;
  private final IntFunction<RationalVector> exactRow;

  /** Filled on demand, since only a small part of a large model is ever enumerated. */
  private final Map<Integer, RationalVector> rows = new ConcurrentHashMap<>();

  /**
   * Describes a process.
   *
   * @param graph the nodes and their actions
   * @param stateNames the states that carry reward
   * @param belief each node's distribution over those states
   * @param exactRow each choice's distribution over nodes, which {@code graph} holds rounded
   */
  public DecisionProcess(
      Mdp graph,
      List<String> stateNames,
      IntFunction<RationalVector> belief,
      IntFunction<RationalVector> exactRow) {
    this.graph = graph;
    this.stateNames = stateNames;
    this.belief = belief;
    this.exactRow = exactRow;
  }

  public static DecisionProcess of(Mdp mdp) {
    return new DecisionProcess(
        mdp, mdp.stateNames(), RationalVector::unit, choice -> Rationals.transitions(mdp, choice));
  }

  public Mdp graph() {
    return graph;
  }

  public List<String> stateNames() {
    return stateNames;
  }

  public RationalVector belief(int node) {
    return belief.apply(node);
  }

  public RationalVector transitions(int choice) {
    return rows.computeIfAbsent(choice, exactRow::apply);
  }

  public IntStream choices(int node) {
    return IntStream.range(graph.firstChoice(node), graph.endChoice(node));
  }

  /**
   * The choice of this action at a node.
   *
   * @throws BadInputException if the node has no such action
   */
  public int choice(int node, String action) {
    return choices(node)
        .filter(choice -> graph.actionName(choice).equals(action))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "'%s' has no action '%s'; choose among %s"
                        .formatted(
                            graph.stateName(node),
                            action,
                            choices(node).mapToObj(graph::actionName).toList())));
  }

  /** Whether two choices have the same transition probabilities. */
  public boolean equivalent(int choice, int other) {
    int first = graph.firstTransition(choice);
    int count = graph.endTransition(choice) - first;
    int offset = graph.firstTransition(other) - first;
    // The doubles rule out most pairs before any fraction is made.
    return count == graph.endTransition(other) - graph.firstTransition(other)
        && IntStream.range(first, first + count)
            .allMatch(
                t ->
                    graph.target(t) == graph.target(t + offset)
                        && Math.abs(graph.probability(t) - graph.probability(t + offset)) < 1e-9)
        && transitions(choice).equals(transitions(other));
  }

  /** The nodes that can occur at any time after a choice. */
  public BitSet reachAfter(int choice) {
    return reach(transitions(choice).support());
  }

  /** These nodes, and those that can occur after them. */
  public BitSet reach(int... starts) {
    var seen = new BitSet();
    var open = new IntArrayList(starts);
    while (!open.isEmpty()) {
      int node = open.popInt();
      if (!seen.get(node)) {
        seen.set(node);
        int end = graph.endTransition(graph.endChoice(node) - 1);
        for (int t = graph.firstTransition(graph.firstChoice(node)); t < end; t++) {
          open.add(graph.target(t));
        }
      }
    }
    return seen;
  }

  /**
   * Whether no two of these nodes share a state. Their rewards can then be set one by one, as in an
   * ordinary MDP.
   */
  public boolean areDisjoint(BitSet nodes) {
    int[] states = nodes.stream().flatMap(node -> IntStream.of(belief(node).support())).toArray();
    return IntStream.of(states).distinct().count() == states.length;
  }
}
