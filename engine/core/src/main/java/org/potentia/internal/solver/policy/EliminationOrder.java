package org.potentia.internal.solver.policy;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntUnaryOperator;

/** Orders a strongly connected component, at some positions of a chain, for {@link Elimination}. */
final class EliminationOrder {
  /** In a component this small, any order will do. */
  static final int SMALL = 24;

  private EliminationOrder() {}

  /** Whether the order matters, given the component's moves. A cycle is in order already. */
  static boolean matters(int states, double moves) {
    return states > SMALL && moves > states + 1;
  }

  static void sort(int[] members, int from, int to, IntUnaryOperator place) {
    IntArrays.quickSort(members, from, to, (a, b) -> place.applyAsInt(a) - place.applyAsInt(b));
  }

  static void putLast(int[] members, int from, int to, int state) {
    int position = from;
    while (members[position] != state) {
      position++;
    }
    System.arraycopy(members, position + 1, members, position, to - position - 1);
    members[to - 1] = state;
  }
}
