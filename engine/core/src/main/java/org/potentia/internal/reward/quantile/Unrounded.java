package org.potentia.internal.reward.quantile;

import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.lanes.RandomBits;

/** Continuous draws with more digits than their doubles, so that two are never tied by rounding. */
public final class Unrounded {
  /** For any distribution but a beta. */
  public static final Unrounded PLAIN = new Unrounded(null);

  /** Below this, tabulated quantiles lose their digits, and then underflow. */
  private static final double TINY = 0x1p-780;

  /** How far a draw near 1 may be moved from its double. */
  private static final double NEAR = 0x1p-47;

  /** Past 2^-this, a tail's exponent grows only logarithmically, which keeps the draws' order. */
  private static final double DEEPEST = 8192;

  private final @Nullable BetaDistribution beta;

  /** A small shape puts most draws of a beta distribution closer to an end than doubles can go. */
  Unrounded(@Nullable BetaDistribution beta) {
    this.beta = beta;
  }

  /** The number that a unit stands for, given the bits that drew it. */
  public BigFloat of(double unit, int bits) {
    if (beta != null && unit < TINY) {
      BigFloat tail = betaTail(beta.getAlpha(), beta.getBeta(), RandomBits.toUnit(bits));
      return tail.doubleValue() < 2 * TINY ? tail : extended(unit, bits);
    }
    if (beta != null && 1 - unit < NEAR / 2) {
      BigFloat tail = betaTail(beta.getBeta(), beta.getAlpha(), 1 - RandomBits.toUnit(bits));
      return tail.doubleValue() < NEAR ? BigFloat.ONE.plus(tail.negate()) : extended(unit, bits);
    }
    return extended(unit, bits);
  }

  /** The double, with the draw's random bits as its later digits. */
  private static BigFloat extended(double unit, int bits) {
    BigFloat rounded = BigFloat.of(unit);
    int place = unit == 0 ? Double.MIN_EXPONENT - 64 : rounded.exponent() - 8;
    return rounded.plus(BigFloat.of(RandomBits.toUnit(bits)).scaled(place));
  }

  /** The probability below a small x is x^a / (a B(a, b)), within a share of about bx. */
  private static BigFloat betaTail(double a, double b, double probability) {
    double log = (StrictMath.log(probability * a) + LogBeta.value(a, b)) / a / StrictMath.log(2);
    if (log < -DEEPEST) {
      log = -DEEPEST * (1 + StrictMath.log(log / -DEEPEST) / 16);
    }
    double whole = Math.floor(log);
    return BigFloat.of(StrictMath.pow(2, log - whole)).scaled((int) whole);
  }
}
