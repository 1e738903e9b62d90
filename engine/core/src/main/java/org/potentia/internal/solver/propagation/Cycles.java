package org.potentia.internal.solver.propagation;

import java.util.BitSet;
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
