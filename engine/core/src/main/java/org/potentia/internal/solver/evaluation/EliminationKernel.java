package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Solves a policy's chain in every lane by an {@link EliminationTable}, without subtracting. */
interface EliminationKernel {
  /** Finds the normalised values, for γ below 1. The arrays are by row. */
  void evaluate(StochasticPolicy policy, LaneArray rewards, LaneArray values);

  /**
   * At γ = 1, finds the long-run shares of time from a start. Both are by row, and only the shares
   * of closed components are written.
   *
   * @return a bit for each lane in which play mixes fast enough for underflow not to matter
   */
  long findLongRun(StochasticPolicy policy, double[] start, LaneArray shares);

  static EliminationKernel of(LaneType type, EliminationTable table, double gamma) {
    return switch (type) {
      case FLOAT -> new FloatEliminationKernel(type, table, gamma);
      case DOUBLE -> new DoubleEliminationKernel(type, table, gamma);
      case SCALAR -> new ScalarEliminationKernel(type, table, gamma);
    };
  }
}
