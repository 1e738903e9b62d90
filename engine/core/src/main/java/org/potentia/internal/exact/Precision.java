package org.potentia.internal.exact;

import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/** Floating point of so many bits. Each result is within 2^(2 - bits) of exact, relatively. */
public record Precision(int bits) implements Arithmetic<BigFloat> {
  @Override
  public BigFloat zero() {
    return BigFloat.ZERO;
  }

  @Override
  public BigFloat one() {
    return BigFloat.ONE;
  }

  @Override
  public BigFloat of(BigFraction value) {
    return quotient(value.getNumerator(), value.getDenominator());
  }

  @Override
  public BigFloat of(BigFloat value) {
    int excess = value.mantissa().bitLength() - bits;
    return excess <= 0
        ? value
        : new BigFloat(value.mantissa().shiftRight(excess), value.exponent() + excess);
  }

  @Override
  public BigFloat add(BigFloat a, BigFloat b) {
    int lead = a.magnitude() - b.magnitude();
    return of(lead > bits + 2 ? a : lead < -bits - 2 ? b : a.plus(b));
  }

  @Override
  public BigFloat subtract(BigFloat a, BigFloat b) {
    return add(a, b.negate());
  }

  @Override
  public BigFloat multiply(BigFloat a, BigFloat b) {
    return addProduct(BigFloat.ZERO, a, b);
  }

  @Override
  public BigFloat addProduct(BigFloat sum, BigFloat a, BigFloat b) {
    return a.signum() == 0 || b.signum() == 0 ? sum : add(sum, a.times(b));
  }

  @Override
  public BigFloat inverse(BigFloat a) {
    return quotient(BigInteger.ONE, a.mantissa()).scaled(-a.exponent());
  }

  @Override
  public BigFloat[] array(int length) {
    return new BigFloat[length];
  }

  private BigFloat quotient(BigInteger dividend, BigInteger divisor) {
    int shift = Math.max(0, bits + 2 + divisor.bitLength() - dividend.bitLength());
    return of(new BigFloat(dividend.shiftLeft(shift).divide(divisor), -shift));
  }
}
