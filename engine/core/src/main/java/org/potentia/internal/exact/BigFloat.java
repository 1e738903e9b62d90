package org.potentia.internal.exact;

import java.math.BigInteger;

/**
 * The number mantissa × 2^exponent, which neither underflows nor overflows. {@link Precision}
 * computes with it. It is binary because rounding a {@code BigDecimal} takes a division.
 */
public record BigFloat(BigInteger mantissa, int exponent) {
  public static final BigFloat ZERO = new BigFloat(BigInteger.ZERO, 0);
  public static final BigFloat ONE = new BigFloat(BigInteger.ONE, 0);

  /** The very value of a finite double. */
  public static BigFloat of(double value) {
    int exponent = Math.getExponent(value) - 52;
    return value == 0
        ? ZERO
        : new BigFloat(BigInteger.valueOf((long) Math.scalb(value, -exponent)), exponent);
  }

  public int signum() {
    return mantissa.signum();
  }

  public BigFloat abs() {
    return signum() < 0 ? negate() : this;
  }

  public BigFloat negate() {
    return new BigFloat(mantissa.negate(), exponent);
  }

  /** This number times 2^power. */
  public BigFloat scaled(int power) {
    return new BigFloat(mantissa, exponent + power);
  }

  /** The sum, without rounding. */
  public BigFloat plus(BigFloat other) {
    return exponent < other.exponent
        ? other.plus(this)
        : new BigFloat(
            mantissa.shiftLeft(exponent - other.exponent).add(other.mantissa), other.exponent);
  }

  /** The difference, without rounding. */
  public BigFloat minus(BigFloat other) {
    return plus(other.negate());
  }

  /** The product, without rounding. */
  public BigFloat times(BigFloat other) {
    return new BigFloat(mantissa.multiply(other.mantissa), exponent + other.exponent);
  }

  public boolean exceeds(BigFloat other) {
    return minus(other).signum() > 0;
  }

  /** The m for which the absolute value lies in [2^(m-1), 2^m]; far below all others for 0. */
  public int magnitude() {
    return signum() == 0 ? Integer.MIN_VALUE / 2 : mantissa.bitLength() + exponent;
  }

  /** Within an ulp or two, unless it is beyond the range of doubles. */
  public double doubleValue() {
    int excess = Math.max(0, mantissa.bitLength() - (Long.SIZE - 1));
    return Math.scalb((double) mantissa.shiftRight(excess).longValue(), exponent + excess);
  }
}
