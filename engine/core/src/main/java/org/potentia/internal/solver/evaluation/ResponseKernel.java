package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneType;

/**
 * The passes over one {@link InducedMdp} at one discount, which read and write one {@link
 * ResponseArrays}.
 */
interface ResponseKernel extends Sweeps {
  /** Works out the weights, and returns whether every choice then has one outcome in every lane. */
  boolean weigh(StochasticPolicy policyH, StochasticPolicy policyA);

  /**
   * Finds each choice's expected next value, and each row's best. Gauges {@link
   * ResponseArrays#RISE} and {@link ResponseArrays#FALL}.
   */
  void lookAhead();

  /**
   * After a look ahead, finds the policy that spreads evenly over the choices that come out best.
   * Gauges {@link ResponseArrays#MARGIN}, and sets {@link ResponseArrays#level}.
   */
  void splitTies();

  static ResponseKernel of(LaneType type, InducedMdp induced, double gamma, ResponseArrays arrays) {
    return switch (type) {
      case FLOAT -> new FloatResponseKernel(induced, gamma, arrays);
      case DOUBLE -> new DoubleResponseKernel(induced, gamma, arrays);
      case SCALAR -> new ScalarResponseKernel(induced, gamma, arrays);
    };
  }
}
