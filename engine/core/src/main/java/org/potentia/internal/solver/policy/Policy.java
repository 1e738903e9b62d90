package org.potentia.internal.solver.policy;

/** One sample's stochastic policy, read a state at a time. */
public interface Policy {
  /**
   * Writes the probability of each of the state's actions, counted from 0.
   *
   * @return false if an undecided call leaves them unknown
   */
  boolean read(int state, double[] probabilities);

  /** A bound on the error of each probability, as a share of itself. */
  double relativeError();
}
