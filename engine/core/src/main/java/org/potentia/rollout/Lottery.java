package org.potentia.rollout;

import org.apache.commons.rng.UniformRandomProvider;

/** Draws one of the outcomes that are offered in turn, whose probabilities sum to 1. */
final class Lottery {
  private double left;
  private int winner;

  Lottery(UniformRandomProvider random) {
    left = random.nextDouble();
  }

  /** Draws an index of the probabilities. */
  static int draw(double[] probabilities, UniformRandomProvider random) {
    var lottery = new Lottery(random);
    for (int i = 0; i < probabilities.length; i++) {
      lottery.offer(i, probabilities[i]);
    }
    return lottery.winner();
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
