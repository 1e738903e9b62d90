package org.potentia.internal.exact;

import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** Exact arithmetic, which is slow, since its numbers grow. */
public final class Fractions implements Arithmetic<BigFraction> {
  public static final Fractions FRACTIONS = new Fractions();

  private Fractions() {}

  @Override
  public BigFraction zero() {
    return BigFraction.ZERO;
  }

  @Override
  public BigFraction one() {
    return BigFraction.ONE;
  }

  @Override
  public BigFraction of(BigFraction value) {
    return value;
  }

  @Override
  public BigFraction of(BigFloat value) {
    return BigFraction.of(
        value.mantissa().shiftLeft(Math.max(0, value.exponent())),
        BigInteger.ONE.shiftLeft(Math.max(0, -value.exponent())));
  }

  @Override
  public BigFraction add(BigFraction a, BigFraction b) {
    return a.add(b);
  }

  @Override
  public BigFraction subtract(BigFraction a, BigFraction b) {
    return a.subtract(b);
  }

  @Override
  public BigFraction multiply(BigFraction a, BigFraction b) {
    return a.multiply(b);
  }

  @Override
  public BigFraction inverse(BigFraction a) {
    return a.reciprocal();
  }

  @Override
  public BigFraction[] array(int length) {
    return new BigFraction[length];
  }
}
