package org.potentia.internal.solver.limit.gain;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.UnaryOperator;
import org.potentia.internal.solver.graph.StateOrder;

/**
 * Some rows, in each of the four orders in which the {@link StateOrder}'s Gauss-Seidel sweeps go.
 */
final class SweepOrders {
  private final int[][] orders;

  /** Takes the rows in both of the layout's orders. Each direction is then arranged further. */
  SweepOrders(int[] lengthwise, int[] crosswise, UnaryOperator<int[]> arranged) {
    orders =
        new int[][] {
          arranged.apply(lengthwise),
          arranged.apply(IntArrays.reverse(lengthwise.clone())),
          arranged.apply(crosswise),
          arranged.apply(IntArrays.reverse(crosswise.clone()))
        };
  }

  int[] rows() {
    return orders[0];
  }

  /** The order for the sweep of this number. */
  int[] order(int turn) {
    return orders[turn % orders.length];
  }
}
