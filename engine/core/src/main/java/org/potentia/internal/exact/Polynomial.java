package org.potentia.internal.exact;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An immutable polynomial in one variable, with integer coefficients. */
public final class Polynomial {
  public static final Polynomial ZERO = of();
  public static final Polynomial ONE = of(BigInteger.ONE);
  static final Polynomial X = of(BigInteger.ZERO, BigInteger.ONE);
  static final Polynomial ONE_MINUS_X = of(BigInteger.ONE, BigInteger.ONE.negate());

  /** From the constant up. The last is not zero. */
  private final BigInteger[] coefficients;

  private Polynomial(BigInteger[] coefficients) {
    this.coefficients = coefficients;
  }

  /** The polynomial with these coefficients, from the constant up. */
  public static Polynomial of(BigInteger... coefficients) {
    int length = coefficients.length;
    while (length > 0 && coefficients[length - 1].signum() == 0) {
      length--;
    }
    return new Polynomial(Arrays.copyOf(coefficients, length));
  }

  /** The polynomial whose first {@code length} coefficients are given by their powers. */
  public static Polynomial of(int length, IntFunction<BigInteger> coefficient) {
    var coefficients = new BigInteger[length];
    Arrays.setAll(coefficients, coefficient);
    return of(coefficients);
  }

  /** One more than the degree, and 0 for the zero polynomial. */
  public int length() {
    return coefficients.length;
  }

  public BigInteger coefficient(int power) {
    return power >= 0 && power < length() ? coefficients[power] : BigInteger.ZERO;
  }

  /** The coefficient of the highest power. */
  BigInteger leading() {
    return coefficient(length() - 1);
  }

  /** The lowest power that occurs. */
  int order() {
    int power = 0;
    while (power < length() && coefficients[power].signum() == 0) {
      power++;
    }
    return power;
  }

  public Polynomial plus(Polynomial other) {
    return of(Math.max(length(), other.length()), i -> coefficient(i).add(other.coefficient(i)));
  }

  public Polynomial times(BigInteger factor) {
    return factor.equals(BigInteger.ONE)
        ? this
        : of(length(), i -> coefficients[i].multiply(factor));
  }

  Polynomial times(Polynomial other) {
    return times(other, length() + other.length());
  }

  /** The product, up to but not including the power {@code length}. */
  public Polynomial times(Polynomial other, int length) {
    var product = new BigInteger[length];
    Arrays.fill(product, BigInteger.ZERO);
    for (int i = 0; i < length(); i++) {
      if (coefficients[i].signum() != 0) {
        for (int j = 0; j < Math.min(other.length(), length - i); j++) {
          product[i + j] = product[i + j].add(coefficients[i].multiply(other.coefficients[j]));
        }
      }
    }
    return of(product);
  }

  /** The greatest common divisor of the coefficients. */
  BigInteger content() {
    BigInteger content = BigInteger.ZERO;
    for (int i = 0; i < length() && !content.equals(BigInteger.ONE); i++) {
      content = content.gcd(coefficients[i]);
    }
    return content;
  }

  /** Divides by a number that divides every coefficient. */
  Polynomial over(BigInteger divisor) {
    return divisor.equals(BigInteger.ONE)
        ? this
        : of(length(), i -> coefficients[i].divide(divisor));
  }

  /** The quotient, or null if the division leaves a remainder. */
  @Nullable Polynomial over(Polynomial divisor) {
    int top = divisor.length() - 1;
    BigInteger[] rest = coefficients.clone();
    var quotient = new BigInteger[Math.max(0, length() - top)];
    for (int i = quotient.length - 1; i >= 0; i--) {
      quotient[i] = rest[i + top].divide(divisor.coefficients[top]);
      for (int j = 0; j <= top && quotient[i].signum() != 0; j++) {
        rest[i + j] = rest[i + j].subtract(quotient[i].multiply(divisor.coefficients[j]));
      }
    }
    return of(rest).length() == 0 ? of(quotient) : null;
  }

  /** The value at x, times the denominator of x to the power {@code degree}. */
  BigInteger scaledValue(BigFraction x, int degree) {
    BigInteger value = BigInteger.ZERO;
    BigInteger scale = BigInteger.ONE;
    for (int i = degree; i >= 0; i--) {
      value = value.multiply(x.getNumerator()).add(coefficient(i).multiply(scale));
      scale = scale.multiply(x.getDenominator());
    }
    return value;
  }

  /** The polynomial p(1 - x). */
  Polynomial mirrored() {
    Polynomial mirrored = ZERO;
    for (int i = length() - 1; i >= 0; i--) {
      mirrored = ONE_MINUS_X.times(mirrored).plus(of(coefficients[i]));
    }
    return mirrored;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Polynomial that && Arrays.equals(coefficients, that.coefficients);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(coefficients);
  }
}
