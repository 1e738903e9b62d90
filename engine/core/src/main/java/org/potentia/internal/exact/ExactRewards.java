package org.potentia.internal.exact;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongFunction;

/**
 * One thread's access to the rewards of samples before they are rounded to doubles in [0, 1]. These
 * decide ties.
 *
 * @param samples by sample, each state's reward less the least possible one. A vector serves until
 *     the next is asked for.
 * @param error how far a double in [0, 1] may be from the reward that it stands for, on top of
 *     {@link #RELATIVE_ERROR}
 * @param discrete whether the rewards have few values, and equal doubles stand for equal ones
 * @param groups by state, a number that only states with the same reward in every sample share
 */
public record ExactRewards(
    LongFunction<ExactVector> samples, double error, boolean discrete, IntUnaryOperator groups) {
  /** Room for a few numbers each 8 ulps from their fractions, and for 2^-47 in a draw's tail. */
  public static final double RELATIVE_ERROR = 0x1p-45;

  /** Doubles under this may have lost their digits, in a table of quantiles or in a sum. */
  public static final double UNDERFLOW = 0x1p-770;

  /** Puts each state in a group of its own. */
  public ExactRewards(LongFunction<ExactVector> samples, double error, boolean discrete) {
    this(samples, error, discrete, IntUnaryOperator.identity());
  }

  /** For doubles that were found by subtracting the least reward, and dividing by the range. */
  public static ExactRewards shifted(LongFunction<ExactVector> samples, double low, double range) {
    return new ExactRewards(samples, range == 0 ? 0 : 0x1p-47 * Math.abs(low) / range, false);
  }

  public ExactRewards withDiscrete(boolean discrete) {
    return new ExactRewards(samples, error, discrete, groups);
  }

  public ExactRewards withGroups(IntUnaryOperator groups) {
    return new ExactRewards(samples, error, discrete, groups);
  }

  /** The rewards of other states: see {@link ExactVector#gathered}. */
  public ExactRewards gathered(IntUnaryOperator source) {
    return new ExactRewards(
        index -> sample(index).gathered(source), error, discrete, groups.compose(source));
  }

  public ExactVector sample(long index) {
    return samples.apply(index);
  }

  /**
   * The rewards of beliefs: see {@link ExactVector#mixed}.
   *
   * @param rounding what mixing the doubles adds to their error
   */
  public ExactRewards mixed(IntFunction<RationalVector> beliefs, double rounding) {
    return new ExactRewards(index -> sample(index).mixed(beliefs), error + rounding, discrete);
  }
}
