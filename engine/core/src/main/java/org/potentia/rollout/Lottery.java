package org.potentia.rollout;

import org.apache.commons.rng.UniformRandomProvider;

/** Draws one of the outcomes that are offered in turn, whose probabilities sum to 1. */
final class Lottery {
  private double left;
  private int winner;

  Lottery(UniformRandomProvider random) {
    left = random.nextDouble();
  }

  void offer(int outcome, double probability) {
    if (left >= 0 && probability > 0) {
      winner = outcome;
      left -= probability;
    }
  }

  int winner() {
    return winner;
  }
}
