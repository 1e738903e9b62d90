package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/** What kind of cycle an optimal policy of a deterministic model may have to end in. */
enum Cycles {
  /** Every move on a cycle can be undone, so some cycle of one or two states is as good. */
  REVERSIBLE,

  /**
   * Some moves on cycles cannot be undone, but only in components whose states can all stay. To
   * stay at a cycle's best state is as good as to go round.
   */
  SHORT,

  /** Cycles of any length. */
  LONG;

  static Cycles of(Structure structure) {
    return structure.once(Cycles.class, Cycles.class, () -> classify(structure));
  }

  static boolean canStay(Mdp mdp, int state) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (mdp.target(mdp.firstTransition(choice)) == state) {
        return true;
      }
    }
    return false;
  }

  /**
   * The rows, in order, of each strongly connected component that is one long cycle and no more.
   */
  static int[][] lone(Structure structure) {
    return structure.once("lone cycles", int[][].class, () -> listLone(structure));
  }

  private static int[][] listLone(Structure structure) {
    StrongComponents components = structure.components();
    Graph graph = structure.successors();
    int[] next = new int[graph.nodes()];
    var done = new BitSet();
    for (int state = 0; state < next.length; state++) {
      int ways = 0;
      for (int k = 0; k < graph.degree(state); k++) {
        if (components.of(graph.neighbour(state, k)) == components.of(state)) {
          next[state] = graph.neighbour(state, k);
          ways++;
        }
      }
      if (ways != 1) {
        done.set(components.of(state));
      }
    }
    List<int[]> cycles = new ArrayList<>();
    for (int state = 0; state < next.length; state++) {
      if (!done.get(components.of(state)) && next[next[state]] != state) {
        done.set(components.of(state));
        var rows = IntArrayList.of(structure.row(state));
        for (int other = next[state]; other != state; other = next[other]) {
          rows.add(structure.row(other));
        }
        cycles.add(rows.toIntArray());
      }
    }
    return cycles.toArray(int[][]::new);
  }

  private static Cycles classify(Structure structure) {
    Graph graph = structure.successors();
    var oneWay = new BitSet();
    for (int state = 0; state < graph.nodes(); state++) {
      for (int k = 0; k < graph.degree(state); k++) {
        int next = graph.neighbour(state, k);
        if (!graph.hasEdge(next, state)
            && structure.components().of(next) == structure.components().of(state)) {
          oneWay.set(structure.components().of(state));
        }
      }
    }
    if (oneWay.isEmpty()) {
      return REVERSIBLE;
    }
    StrongComponents components = structure.components();
    for (int state = 0; state < graph.nodes(); state++) {
      if (oneWay.get(components.of(state)) && !canStay(structure.mdp(), state)) {
        return LONG;
      }
    }
    return SHORT;
  }
}
