package org.potentia.internal.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.potentia.model.Mdp;

class RationalsTest {
  @Test
  void recoversFractionsFromRoundedArithmetic() {
    assertEquals(BigFraction.of(17, 20), Rationals.of(0.85));
    assertEquals(BigFraction.of(3, 10), Rationals.of(0.1 + 0.2));
    assertEquals(BigFraction.of(13, 15), Rationals.of(1 - 0.2 + 0.2 / 3));
    var random = new Random(1);
    for (int i = 0; i < 500; i++) {
      int numerator = random.nextInt(-9999, 9999);
      int denominator = random.nextInt(1, 9999);
      assertEquals(
          BigFraction.of(numerator, denominator), Rationals.of((double) numerator / denominator));
    }
  }

  @Test
  void keepsLongDecimalsAsTyped() {
    for (String typed :
        new String[] {"0.123456789", "0.333333", "0.99999999999", "1e-30", "3e40"}) {
      assertEquals(
          Rationals.of(new BigDecimal(typed)), Rationals.of(Double.parseDouble(typed)), typed);
    }
  }

  @Test
  void staysWithinEightUlpsAndKeepsTheSign() {
    var random = new Random(2);
    for (int i = 0; i < 200; i++) {
      double value = Math.scalb(random.nextDouble(), random.nextInt(-200, 200));
      assertEquals(value, Rationals.of(value).doubleValue(), 8 * Math.ulp(value));
    }
    assertEquals(1, Rationals.of(Double.MIN_VALUE).signum());
  }

  @Test
  void rowsSumToExactlyOne() {
    Mdp mdp =
        Mdp.builder()
            .add("s", "go", "a", Math.PI / 10)
            .add("s", "go", "b", Math.E / 10)
            .add("s", "go", "c", 1 - Math.PI / 10 - Math.E / 10)
            .build();
    assertEquals(BigFraction.ONE, Rationals.transitions(mdp, 0).sum());
  }

  @Test
  void equalVectorsAreEqualKeysHoweverTheyWereMade() {
    RationalVector direct = RationalVector.builder().add(3, BigFraction.of(-1, 2)).build();
    RationalVector cancelled =
        RationalVector.builder()
            .add(3, BigFraction.of(1, -2))
            .add(1, BigFraction.ONE)
            .add(1, BigFraction.of(-1))
            .build();
    assertEquals(direct, cancelled);
    assertEquals(direct.hashCode(), cancelled.hashCode());
    assertEquals("{3: -1/2}", cancelled.toString());
  }

  @Test
  void negativeFractionsCompareByValue() {
    assertTrue(BigFraction.of(-3, 2).compareTo(BigFraction.of(-1, 2)) < 0);
    assertTrue(BigFraction.of(1, -2).compareTo(BigFraction.of(-3, 2)) > 0);
  }
}
