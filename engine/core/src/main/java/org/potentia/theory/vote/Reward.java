package org.potentia.theory.vote;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.exact.RationalVector;
import org.potentia.exact.Rationals;

/** A reward vector whose doubles stand for the simplest fractions near them, so 0.1 + 0.2 = 0.3. */
final class Reward {
  /** Ties come from rewards with few distinct values, so a small memory serves. */
  private static final int REMEMBERED = 4096;

  private static final Map<Double, BigFraction> FRACTIONS = new ConcurrentHashMap<>();

  private final double[] values;
  private final double size;

  Reward(double[] values) {
    this.values = values;
    double largest = 0;
    for (double value : values) {
      largest = Math.max(largest, Math.abs(value));
    }
    size = largest;
  }

  /** The largest absolute value. */
  double size() {
    return size;
  }

  double dot(int[] states, double[] weights) {
    double sum = 0;
    for (int k = 0; k < states.length; k++) {
      sum += weights[k] * values[states[k]];
    }
    return sum;
  }

  BigFraction dot(RationalVector vector) {
    BigFraction sum = BigFraction.ZERO;
    for (int k = 0; k < vector.size(); k++) {
      sum = sum.add(vector.value(k).multiply(fraction(values[vector.index(k)])));
    }
    return sum;
  }

  private static BigFraction fraction(double value) {
    if (FRACTIONS.size() > REMEMBERED) {
      FRACTIONS.clear();
    }
    return FRACTIONS.computeIfAbsent(value, Rationals::of);
  }
}
