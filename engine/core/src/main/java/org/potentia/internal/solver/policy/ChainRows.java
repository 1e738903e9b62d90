package org.potentia.internal.solver.policy;

/** What an {@link Elimination} reads of a Markov chain. */
interface ChainRows {
  /** By state: γ times the probability of going to each other state. */
  SparseRows moves();

  int stateAt(int position);

  /** One past the last of the state's {@link #moves} that count. */
  int endMove(int state);

  /** What the weights of the state's moves and of its staying lack to 1. */
  double leak(int state);
}
