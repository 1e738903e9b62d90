package org.potentia.internal.solver.limit.gain;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.potentia.internal.solver.graph.RowTable;

/** Rearranges the order of a Gauss-Seidel sweep for the kernels, which take runs of one shape. */
final class SweepOrders {
  /** Rows move no farther than this, so that values still travel a long way in one sweep. */
  private static final int STRETCH = 1024;

  private SweepOrders() {}

  /** Gathers the rows of each stencil within each stretch of the order, and returns it. */
  static int[] inRuns(int[] rows, RowTable table) {
    for (int from = 0; from < rows.length; from += STRETCH) {
      int to = Math.min(rows.length, from + STRETCH);
      IntArrays.mergeSort(rows, from, to, (a, b) -> table.stencilOfRow[a] - table.stencilOfRow[b]);
    }
    return rows;
  }
}
