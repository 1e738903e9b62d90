package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.graph.RowTable;

/**
 * Backs up any rows of a {@link RowTable}, term by term. It is the reference for each {@link
 * UnrolledKernel}, and does that one's work until compiling it pays.
 */
interface SparseKernel {

  /** Backs up {@code rows[from]} to {@code rows[to - 1]}, as {@link Schedule#sweep} says. */
  void sweep(
      int[] rows,
      int from,
      int to,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      LaneArray residuals);

  /** The {@link BellmanOperator}'s weights, as an array of this type's numbers. */
  Object weights();

  static SparseKernel of(LaneType type, RowTable table, double[] weights) {
    return switch (type) {
      case FLOAT -> new FloatSparseKernel(table, weights);
      case DOUBLE -> new DoubleSparseKernel(table, weights);
      case SCALAR -> new ScalarSparseKernel(table, weights);
    };
  }
}
