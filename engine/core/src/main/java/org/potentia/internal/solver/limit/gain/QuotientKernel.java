package org.potentia.internal.solver.limit.gain;

import org.potentia.internal.lanes.LaneArray;

/**
 * Policy iteration on a quotient MDP, in all lanes at once. It keeps each lane's policy and the
 * factors, so it serves one thread.
 */
interface QuotientKernel {
  /** Forgets the policies, so that no batch depends on the one before. */
  void reset();

  /**
   * Makes the policy greedy for the guess, and evaluates it.
   *
   * @param values what stopping pays; raised to what the policy is proven to earn
   * @param guess set to the greater of the values and what the policy earns, rounded to nearest
   */
  void iterate(LaneArray values, LaneArray guess);

  static QuotientKernel of(EliminationPattern pattern, LaneArray values) {
    return switch (values.type()) {
      case FLOAT -> new FloatQuotientKernel(pattern, values);
      case DOUBLE -> new DoubleQuotientKernel(pattern, values);
      case SCALAR -> new ScalarQuotientKernel(pattern, values);
    };
  }
}
