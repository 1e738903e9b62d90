package org.potentia.internal.exact;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class SeparationTest {
  private static RationalVector vector(int denominator, int... numerators) {
    var vector = RationalVector.builder();
    for (int i = 0; i < numerators.length; i++) {
      vector.add(i, BigFraction.of(numerators[i], denominator));
    }
    return vector.build();
  }

  /** Either answer proves itself. Small entries make the programs degenerate. */
  @Test
  void everyAnswerIsItsOwnProof() {
    var random = new Random(1);
    int mixtures = 0;
    for (int i = 0; i < 1000; i++) {
      int length = random.nextInt(1, 6);
      List<RationalVector> vectors =
          Stream.generate(() -> vector(random.nextInt(1, 4), random.ints(length, -2, 3).toArray()))
              .limit(random.nextInt(12))
              .toList();
      switch (Separation.of(vectors)) {
        case Separation.Direction(RationalVector direction) ->
            assertTrue(vectors.stream().allMatch(vector -> vector.dot(direction).signum() > 0));
        case Separation.Mixture(RationalVector weights) -> {
          var sum = RationalVector.builder();
          Arrays.stream(weights.support())
              .forEach(j -> sum.add(vectors.get(j), weights.get(j).abs()));
          assertEquals(RationalVector.ZERO, sum.build());
          assertEquals(BigFraction.ONE, weights.sum());
          mixtures++;
        }
      }
    }
    assertTrue(mixtures > 200 && mixtures < 800, "both answers occur: " + mixtures);
  }

  @Test
  void aSquareHasFourVerticesAndAHairMakesAFifth() {
    RationalVector hair = RationalVector.unit(1).times(BigFraction.of(1, 10).pow(40));
    List<RationalVector> points =
        List.of(
            vector(1, 2, 2),
            vector(1, 2, 1),
            vector(1, 1, 1),
            vector(1, 1, 3),
            vector(1, 3, 1),
            vector(1, 3, 3),
            vector(1, 2, 3).plus(hair, BigFraction.ONE));
    assertEquals("{2, 3, 4, 5, 6}", ConvexHull.vertices(points, new BitSet()).toString());
  }
}
