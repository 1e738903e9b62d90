package org.potentia.internal.theory.vote;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;

/** A reward vector in doubles, with the fractions that they stand for. */
public final class Reward {
  private final double[] values;
  private final double size;
  private final IntFunction<BigFraction> fractions;

  /** Each double stands for its {@linkplain Rationals#of fraction}, so 0.1 + 0.2 = 0.3. */
  public Reward(double[] values) {
    this(
        values,
        Arrays.stream(values).map(Math::abs).reduce(0, Math::max),
        state -> Rationals.of(values[state]));
  }

  /** Takes a {@link #size} of which each double is within 8 ulps of its fraction. */
  public Reward(double[] values, double size, IntFunction<BigFraction> fractions) {
    this.values = values;
    this.size = size;
    this.fractions = fractions;
  }

  public double get(int state) {
    return values[state];
  }

  /** At least the largest absolute value. */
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
    return vector.dot(Fractions.FRACTIONS, fractions);
  }
}
