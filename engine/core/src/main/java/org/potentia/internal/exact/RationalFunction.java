package org.potentia.internal.exact;

import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A ratio of polynomials in γ. It is kept in lowest terms, so equal functions are equal objects.
 */
public final class RationalFunction {
  public static final RationalFunction ZERO = new RationalFunction(Polynomial.ZERO, Polynomial.ONE);

  private final Polynomial numerator;
  private final Polynomial denominator;
  private final int hash;

  private RationalFunction(Polynomial numerator, Polynomial denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
    this.hash = 31 * numerator.hashCode() + denominator.hashCode();
  }

  public static RationalFunction constant(BigFraction value) {
    return withoutContent(
        Polynomial.of(value.getNumerator()), Polynomial.of(value.getDenominator()));
  }

  /** The ratio, whose denominator must not be zero. */
  public static RationalFunction of(Polynomial numerator, Polynomial denominator) {
    if (numerator.length() == 0) {
      return ZERO;
    }
    RationalFunction ratio = withoutContent(numerator, denominator);
    var cancelled = Cancellation.of(ratio.numerator, ratio.denominator);
    return withoutContent(cancelled.first(), cancelled.second());
  }

  /** Cancels whole numbers, and makes the denominator's lowest term positive. */
  private static RationalFunction withoutContent(Polynomial numerator, Polynomial denominator) {
    BigInteger content = numerator.content().gcd(denominator.content());
    BigInteger divisor =
        denominator.coefficient(denominator.order()).signum() < 0 ? content.negate() : content;
    return new RationalFunction(numerator.over(divisor), denominator.over(divisor));
  }

  public RationalFunction plus(RationalFunction other) {
    return of(
        numerator.times(other.denominator).plus(other.numerator.times(denominator)),
        denominator.times(other.denominator));
  }

  public RationalFunction times(BigFraction factor) {
    return of(numerator.times(factor.getNumerator()), denominator.times(factor.getDenominator()));
  }

  /** The value at a point that is no pole. */
  public BigFraction at(BigFraction gamma) {
    int degree = Math.max(numerator.length(), denominator.length()) - 1;
    return BigFraction.of(
        numerator.scaledValue(gamma, degree), denominator.scaledValue(gamma, degree));
  }

  /** The lowest power of γ in the series around 0. */
  public int order() {
    return numerator.order();
  }

  /** The coefficient of γ to this power in the series around 0, which must be no pole. */
  public BigFraction taylorCoefficient(int power) {
    // Term k is kept as a whole number, times the denominator's constant to the power k + 1.
    BigInteger constant = denominator.coefficient(0);
    var terms = new BigInteger[power + 1];
    for (int k = 0; k <= power; k++) {
      BigInteger term = numerator.coefficient(k);
      for (int j = 0; j < k; j++) {
        term = term.multiply(constant).subtract(terms[j].multiply(denominator.coefficient(k - j)));
      }
      terms[k] = term;
    }
    return BigFraction.of(terms[power], constant.pow(power + 1));
  }

  /** The function (1 - γ) f(γ), in the variable 1 - γ: its series is that of f around 1. */
  public RationalFunction aroundOne() {
    return of(Polynomial.X.times(numerator.mirrored()), denominator.mirrored());
  }

  /** The limit of (1 - γ) f(γ) as γ tends to 1, where f has at most a simple pole. */
  public BigFraction longRunAverage() {
    Polynomial rest = denominator.over(Polynomial.ONE_MINUS_X);
    return rest == null
        ? BigFraction.ZERO
        : new RationalFunction(numerator, rest).at(BigFraction.ONE);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RationalFunction that
        && hash == that.hash
        && numerator.equals(that.numerator)
        && denominator.equals(that.denominator);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** A formula such as {@code 3γ/((1 - γ)(10 - 7γ^2))}. */
  @Override
  public String toString() {
    return Formulas.ratio(numerator, denominator);
  }
}
