package org.potentia.internal.theory.vote;

/** Two sides, judged under one reward vector at a time. Safe to share between threads. */
public interface ExactComparison {
  /** Judges them under a reward for each state. */
  Result judge(Reward reward);

  default Result judge(double[] reward) {
    return judge(new Reward(reward));
  }

  /** Whether the scores are probabilities, and not averages of rewards. */
  boolean givesProbabilities();

  /** Roughly the operations that one judgement takes. */
  long cost();

  /**
   * How the sides fare.
   *
   * @param first the first side's score, rounded
   * @param second the second's
   * @param sign of the first less the second, exactly
   */
  record Result(double first, double second, int sign) {}
}
