package org.potentia.internal.theory.sample;

/**
 * One thread's means to score both sides of a {@link PairedComparison}, a batch of samples at a
 * time.
 */
public interface Scorer {
  /** Scores a batch, and returns a bound on each score's error, in the sampler's units. */
  double score(long firstSample, int lanes, Score[] scores);

  /** Looks closer at a sample of the last batch whose call was undecided. That may take long. */
  default Call decide(long firstSample, int lane) {
    return Call.UNDECIDED;
  }

  /**
   * One sample's result.
   *
   * @param first a probability, or an average of rewards in the sampler's units
   * @param second likewise
   * @param call who wins
   */
  record Score(double first, double second, Call call) {}

  /** Who wins a sample. */
  enum Call {
    LESS,
    EQUAL,
    GREATER,
    UNDECIDED;

    static Call of(int sign) {
      return sign == 0 ? EQUAL : sign > 0 ? GREATER : LESS;
    }
  }
}
