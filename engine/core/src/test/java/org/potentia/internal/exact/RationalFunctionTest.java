package org.potentia.internal.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class RationalFunctionTest {
  private static Polynomial polynomial(int... coefficients) {
    return Polynomial.of(coefficients.length, i -> BigInteger.valueOf(coefficients[i]));
  }

  /** Its constant is not zero. */
  private static Polynomial random(Random random) {
    int[] coefficients = random.ints(random.nextInt(1, 6), -3, 4).toArray();
    coefficients[0] = random.nextBoolean() ? 1 : -2;
    return polynomial(coefficients);
  }

  @Test
  void commonFactorsAlwaysCancel() {
    var random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      Polynomial top = random(random);
      Polynomial bottom = random(random);
      Polynomial factor = random(random);
      assertEquals(
          RationalFunction.of(top, bottom),
          RationalFunction.of(top.times(factor), bottom.times(factor)));
    }
  }

  @Test
  void cancelsWhereTheFirstPrimeIsTooSmallOrUnlucky() {
    BigInteger prime = BigInteger.valueOf(Integer.MAX_VALUE);
    Polynomial one = polynomial(1, 1);
    // Equal to the other modulo the prime, though they share no factor.
    Polynomial other = Polynomial.of(prime.add(BigInteger.ONE), BigInteger.ONE);
    for (BigInteger leading : List.of(prime, BigInteger.TEN.pow(200))) {
      Polynomial factor = Polynomial.of(BigInteger.valueOf(7), leading);
      assertEquals(
          "(1 + γ)/(2147483648 + γ)",
          RationalFunction.of(one.times(factor), other.times(factor)).toString());
    }
  }

  @Test
  void expandsAroundBothLimits() {
    // 3γ / ((1 - γ)(2 - γ)) = 3/(1 - γ) - 3/(1 - γ/2); with ε = 1 - γ, εf = 3 - 6ε/(1 + ε).
    RationalFunction f = RationalFunction.of(polynomial(0, 3), polynomial(2, -3, 1));
    for (int k = 1; k < 8; k++) {
      assertEquals(BigFraction.of(3).subtract(BigFraction.of(3, 1 << k)), f.taylorCoefficient(k));
      assertEquals(BigFraction.of(k % 2 == 0 ? 6 : -6), f.aroundOne().taylorCoefficient(k));
    }
    assertEquals(BigFraction.of(3), f.longRunAverage());
    assertEquals(BigFraction.of(2), f.at(BigFraction.of(1, 2)));
  }

  @Test
  void readsAsOnPaper() {
    assertEquals(
        "3γ/((1 - γ)(2 - γ))",
        RationalFunction.of(polynomial(0, 3), polynomial(2, -3, 1)).toString());
    assertEquals(
        "γ^2/(1 - γ^2)", RationalFunction.of(polynomial(0, 0, 1), polynomial(1, 0, -1)).toString());
    assertEquals(
        "γ/(2(1 - γ))", RationalFunction.of(polynomial(0, -1), polynomial(-2, 2)).toString());
    assertEquals("3/10", RationalFunction.constant(BigFraction.of(3, 10)).toString());
  }
}
