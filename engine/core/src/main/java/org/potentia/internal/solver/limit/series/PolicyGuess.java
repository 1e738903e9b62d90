package org.potentia.internal.solver.limit.series;

/** Guesses an optimal policy for a lane of a solved batch, from which policy iteration starts. */
public interface PolicyGuess {
  void suggest(int lane, int[] policy);
}
