package org.potentia.internal.exact;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Two polynomials, divided by their greatest common divisor.
 *
 * <p>Euclid's algorithm runs modulo a prime, where coefficients cannot swell. Its result has at
 * least the true degree, so if it divides both over the integers it is the answer. Otherwise the
 * prime was too small or unlucky, and a larger one is tried.
 */
record Cancellation(Polynomial first, Polynomial second) {
  /** Exponents p for which 2^p - 1 is prime. */
  private static final int[] MERSENNE = {31, 127, 521, 1279, 4423, 11213, 44497, 216091, 859433};

  /** Neither may be zero. */
  static Cancellation of(Polynomial first, Polynomial second) {
    for (int exponent : MERSENNE) {
      BigInteger prime = BigInteger.ONE.shiftLeft(exponent).subtract(BigInteger.ONE);
      if (first.leading().mod(prime).signum() == 0) {
        continue;
      }
      Polynomial modular = gcd(reduced(first, prime), reduced(second, prime), prime);
      if (modular.length() == 1) {
        return new Cancellation(first, second);
      }
      Polynomial common = lifted(modular, first.leading().gcd(second.leading()), prime);
      Polynomial firstRest = first.over(common);
      Polynomial secondRest = firstRest == null ? null : second.over(common);
      if (firstRest != null && secondRest != null) {
        return new Cancellation(firstRest, secondRest);
      }
    }
    throw new ArithmeticException(
        "coefficients of more than " + MERSENNE[MERSENNE.length - 1] + " bits");
  }

  private static Polynomial gcd(Polynomial a, Polynomial b, BigInteger prime) {
    return b.length() == 0 ? a : gcd(b, remainder(a, b, prime), prime);
  }

  private static Polynomial remainder(Polynomial dividend, Polynomial divisor, BigInteger prime) {
    var rest = new BigInteger[dividend.length()];
    Arrays.setAll(rest, dividend::coefficient);
    BigInteger inverse = divisor.leading().modInverse(prime);
    int top = divisor.length() - 1;
    for (int i = rest.length - 1 - top; i >= 0; i--) {
      BigInteger factor = rest[i + top].multiply(inverse).mod(prime);
      for (int j = 0; j <= top && factor.signum() != 0; j++) {
        rest[i + j] = rest[i + j].subtract(factor.multiply(divisor.coefficient(j)));
      }
    }
    return Polynomial.of(Math.min(top, rest.length), i -> rest[i].mod(prime));
  }

  private static Polynomial reduced(Polynomial polynomial, BigInteger prime) {
    return Polynomial.of(polynomial.length(), i -> polynomial.coefficient(i).mod(prime));
  }

  /** Scales to a multiple of the true leading coefficient, and takes the residues nearest to 0. */
  private static Polynomial lifted(Polynomial modular, BigInteger leading, BigInteger prime) {
    BigInteger scale = leading.multiply(modular.leading().modInverse(prime));
    BigInteger half = prime.shiftRight(1);
    Polynomial whole =
        Polynomial.of(
            modular.length(),
            i -> modular.coefficient(i).multiply(scale).add(half).mod(prime).subtract(half));
    return whole.over(whole.content());
  }
}
