package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Solves a policy's chain in every lane by an {@link EliminationTable}, without subtracting. */
interface EliminationKernel {
  /**
   * Finds the expected reward at a run's end, where it goes on or ends in the ratio of {@code
   * gamma} to {@code leak}. With a leak of 1 - γ, those are the normalised values. The arrays are
   * by row, and may be the same.
   */
  void evaluate(
      StochasticPolicy policy, double gamma, double leak, LaneArray rewards, LaneArray values);

  /**
   * At γ = 1, finds the long-run shares of time from a start. Both are by row, and only the shares
   * of closed components are written.
   *
   * @return a bit for each lane in which play mixes fast enough for underflow not to matter
   */
  long findLongRun(StochasticPolicy policy, double[] start, LaneArray shares);

  /** Only a kernel {@code forLongRuns} keeps the lower factor, which those need. */
  static EliminationKernel of(LaneType type, EliminationTable table, boolean forLongRuns) {
    return switch (type) {
      case FLOAT -> new FloatEliminationKernel(type, table, forLongRuns);
      case DOUBLE -> new DoubleEliminationKernel(type, table, forLongRuns);
      case SCALAR -> new ScalarEliminationKernel(type, table, forLongRuns);
    };
  }
}
