package org.potentia.internal.solver.iteration;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Problem;

/**
 * The Bellman operator of a model at one discount, compiled into tables for a {@link BackupKernel}.
 */
interface BellmanOperator {
  /** The fastest form that fits the model, for values in [0, 1] and no drift. */
  static BellmanOperator fastest(Problem problem) {
    return StencilOperator.fits(problem.structure())
        ? new StencilOperator(problem)
        : new SparseOperator(problem);
  }

  /** A bound on one backup's error, relative to the largest number that it meets. */
  double error(LaneType type);

  /** How many vectors the kernel takes in each row. */
  int vectorsPerRow();

  /** Gives the kernel for an order of the rows. */
  Function<int[], BackupKernel> kernels(LaneType type);

  /** Faster sweeps in the red-black order, where the model has them. */
  default @Nullable RedBlackSweep redBlack(LaneType type) {
    return null;
  }
}
