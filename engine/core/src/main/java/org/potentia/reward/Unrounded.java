package org.potentia.reward;

import org.apache.commons.numbers.gamma.LogBeta;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.lanes.RandomBits;

/** Continuous draws with more digits than their doubles, so that two are never tied by rounding. */
final class Unrounded {
  /** Below this, tabulated quantiles lose their digits, and then underflow. */
  private static final double TINY = 0x1p-780;

  /** How far a draw near 1 may be moved from its double. */
  private static final double NEAR = 0x1p-47;

  /** Past 2^-this, a tail's exponent grows only logarithmically, which keeps the draws' order. */
  private static final double DEEPEST = 8192;

  private Unrounded() {}

  /** The double, with the draw's random bits as its later digits. */
  static BigFloat of(double unit, int bits) {
    BigFloat rounded = BigFloat.of(unit);
    int place = unit == 0 ? Double.MIN_EXPONENT - 64 : rounded.exponent() - 8;
    return rounded.plus(BigFloat.of(RandomBits.toUnit(bits)).scaled(place));
  }

  /** A small shape puts most draws of a beta distribution closer to an end than doubles can go. */
  static BigFloat beta(double a, double b, double unit, int bits) {
    double below = RandomBits.toUnit(bits);
    if (unit < TINY) {
      BigFloat tail = betaTail(a, b, below);
      return tail.doubleValue() < 2 * TINY ? tail : of(unit, bits);
    }
    if (1 - unit < NEAR / 2) {
      BigFloat tail = betaTail(b, a, 1 - below);
      return tail.doubleValue() < NEAR ? BigFloat.ONE.plus(tail.negate()) : of(unit, bits);
    }
    return of(unit, bits);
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
