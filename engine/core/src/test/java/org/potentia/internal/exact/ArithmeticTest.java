package org.potentia.internal.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.internal.exact.Fractions.FRACTIONS;
import static org.potentia.internal.exact.Modular.RESIDUES;

import java.math.BigInteger;
import java.util.SplittableRandom;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void residuesAddUpAsFractionsDo() {
    assertEquals(residue(0.3), RESIDUES.add(residue(0.1), residue(0.2)));
    assertEquals(residue(0.3234567), RESIDUES.add(residue(0.1234567), residue(0.2)));
    assertEquals(residue(1 - 1 / 3.0), RESIDUES.multiply(2L, residue(1 / 3.0)));
    assertEquals(1, RESIDUES.multiply(1L << 40, RESIDUES.of(BigFloat.of(0x1p-40))));
    assertNotEquals(1, RESIDUES.of(BigFloat.of(0x1p-61)));
  }

  @Test
  void residuesMultiplyAsIntegersDo() {
    BigInteger prime = BigInteger.valueOf(Modular.PRIME);
    for (int i = 0; i < 1000; i++) {
      long a = Modular.PRIME - 1 - (random.nextLong(Modular.PRIME) >> (i % 64));
      long b = Modular.PRIME - 1 - (random.nextLong(Modular.PRIME) >> (i / 16));
      long product = BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)).mod(prime).longValue();
      assertEquals(product, RESIDUES.multiply(a, b));
      assertEquals(1, RESIDUES.multiply(a, RESIDUES.inverse(a)));
    }
  }

  @Test
  void eachRoundedResultKeepsItsBits() {
    var numbers = new Precision(70);
    for (int i = 0; i < 1000; i++) {
      BigFraction wanted = BigFraction.of(random.nextLong(), random.nextLong(1, Long.MAX_VALUE));
      BigFloat a = numbers.of(wanted);
      BigFloat b = BigFloat.of(random.nextGaussian()).scaled(random.nextInt(-90, 90));
      BigFraction x = FRACTIONS.of(a);
      BigFraction y = FRACTIONS.of(b);
      assertClose(wanted, a);
      assertClose(x.add(y), numbers.add(a, b));
      assertClose(x.subtract(y), numbers.subtract(a, b));
      assertClose(x.multiply(y), numbers.multiply(a, b));
      assertClose(y.reciprocal(), numbers.inverse(b));
    }
  }

  @Test
  void anExactSumLosesNothing() {
    var sum = new ExactSum();
    BigFloat wanted = BigFloat.ZERO;
    for (int i = 0; i < 1000; i++) {
      double weight = Math.scalb(random.nextGaussian(), random.nextInt(-90, 90));
      double a = Math.scalb(random.nextGaussian(), random.nextInt(-90, 90));
      double b = random.nextGaussian();
      sum.addDifference(weight, a, b);
      wanted = wanted.plus(BigFloat.of(weight).times(BigFloat.of(a).minus(BigFloat.of(b))));
    }
    while (wanted.signum() != 0) {
      double leading = wanted.doubleValue();
      assertEquals(leading, sum.doubleValue(), 4 * Math.ulp(leading));
      sum.add(-leading);
      wanted = wanted.minus(BigFloat.of(leading));
    }
    assertEquals(0, sum.doubleValue());
  }

  private static void assertClose(BigFraction exact, BigFloat rounded) {
    double error = FRACTIONS.of(rounded).subtract(exact).divide(exact).doubleValue();
    assertTrue(Math.abs(error) <= 0x1p-68, exact + " is off by " + error);
  }

  private static Long residue(double value) {
    return RESIDUES.of(Rationals.of(value));
  }
}
