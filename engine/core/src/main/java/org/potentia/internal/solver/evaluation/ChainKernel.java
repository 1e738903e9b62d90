package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;

/** The passes over a {@link ChainTable} at one discount. */
interface ChainKernel extends Sweeps {
  /**
   * Takes up a policy and the rewards, and returns whether each row has one successor in every
   * lane.
   */
  boolean weigh(StochasticPolicy policy, LaneArray rewards);

  /** Finds each row's expectation of some numbers, one step on. */
  void expect(LaneArray numbers, LaneArray expected);

  static ChainKernel of(ChainTable table, double gamma, LaneArray values, LaneArray gauges) {
    return switch (values.type()) {
      case FLOAT -> new FloatChainKernel(table, gamma, values, gauges);
      case DOUBLE -> new DoubleChainKernel(table, gamma, values, gauges);
      case SCALAR -> new ScalarChainKernel(table, gamma, values, gauges);
    };
  }
}
