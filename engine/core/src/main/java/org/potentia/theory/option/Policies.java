package org.potentia.theory.option;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.model.Mdp;

/**
 * Lists the policies that differ somewhere that they visit from a start, with one of each set of
 * equivalent actions. It works on the graph alone, so a refusal comes at once.
 */
final class Policies {
  private final DecisionProcess process;
  private final Mdp graph;
  private final int start;
  private final Int2ObjectOpenHashMap<int[]> distinctChoices = new Int2ObjectOpenHashMap<>();

  /** The nodes that the choices so far lead to, in the order met. */
  private final IntArrayList nodes = new IntArrayList();

  private final BitSet met = new BitSet();
  private final IntArrayList choices = new IntArrayList();
  private final List<Policy> found = new ArrayList<>();
  private double work;

  /**
   * Lists them.
   *
   * @throws PastLimitException if they are too many, or too large to solve
   */
  Policies(DecisionProcess process, int start) {
    this.process = process;
    this.graph = process.graph();
    this.start = start;
    if (process.reach(start).cardinality() > Options.MAX_NODES) {
      throw pastLimit("more than %,d states can be reached", Options.MAX_NODES);
    }
    meet(start);
    extend();
  }

  /** Policies that begin with the same choices stand together. */
  List<Policy> all() {
    return found;
  }

  /** The first of each set of equivalent choices at a node. */
  int[] distinctChoices(int node) {
    return distinctChoices.computeIfAbsent(
        node,
        (int _) -> {
          var kept = new IntArrayList();
          for (int choice : process.choices(node).toArray()) {
            if (kept.intStream().noneMatch(other -> process.equivalent(choice, other))) {
              kept.add(choice);
            }
          }
          return kept.toIntArray();
        });
  }

  private void extend() {
    if (choices.size() == nodes.size()) {
      add(new Policy(process, nodes.toIntArray(), choices.toIntArray()));
      return;
    }
    int known = nodes.size();
    for (int choice : distinctChoices(nodes.getInt(choices.size()))) {
      choices.add(choice);
      for (int t = graph.firstTransition(choice); t < graph.endTransition(choice); t++) {
        meet(graph.target(t));
      }
      extend();
      choices.popInt();
      while (nodes.size() > known) {
        met.clear(nodes.popInt());
      }
    }
  }

  private void meet(int node) {
    if (!met.get(node)) {
      met.set(node);
      nodes.add(node);
    }
  }

  private void add(Policy policy) {
    found.add(policy);
    if (found.size() > Options.MAX_POLICIES) {
      throw pastLimit("there are more than %,d policies", Options.MAX_POLICIES);
    }
    work += policy.work();
    if (work > Options.MAX_WORK) {
      throw pastLimit("the policies' formulas take more than %,d steps", Options.MAX_WORK);
    }
  }

  private PastLimitException pastLimit(String excess, int limit) {
    return new PastLimitException(
        "from '" + graph.stateName(start) + "' " + String.format(Locale.ROOT, excess, limit));
  }
}
