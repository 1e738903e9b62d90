package org.potentia.internal.belief;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RationalVector;

/**
 * A belief in doubles: its possible states, ascending, and their probabilities. Two are equal when
 * they agree to about ten digits, so whoever merges them must count their {@link #distance}.
 */
public final class SparseBelief {
  private static final int IGNORED_BITS = 18;

  public final int[] states;
  public final double[] weights;

  public SparseBelief(int[] states, double[] weights) {
    this.states = states;
    this.weights = weights;
  }

  static SparseBelief of(RationalVector belief) {
    return new SparseBelief(belief.support(), belief.roundedValues());
  }

  public static SparseBelief even(int... states) {
    double[] weights = new double[states.length];
    Arrays.fill(weights, 1.0 / states.length);
    return new SparseBelief(states, weights);
  }

  public int size() {
    return states.length;
  }

  public double weight(int state) {
    int k = Arrays.binarySearch(states, state);
    return k < 0 ? 0 : weights[k];
  }

  /** Of a number for each hidden state. */
  public double expectation(double[] byState) {
    double sum = 0;
    for (int k = 0; k < states.length; k++) {
      sum += weights[k] * byState[states[k]];
    }
    return sum;
  }

  /** The chance that two draws differ: 0 for a certain belief, and concave. */
  public double impurity() {
    double impurity = 0;
    for (double weight : weights) {
      impurity += weight * (1 - weight);
    }
    return impurity;
  }

  /** This belief without its least likely states, which together have at most this probability. */
  public SparseBelief trimmed(double mass) {
    double[] ascending = weights.clone();
    Arrays.sort(ascending);
    int dropped = 0;
    for (double sum = ascending[0]; sum <= mass && dropped + 1 < size(); ) {
      sum += ascending[++dropped];
    }
    double least = ascending[dropped];
    int[] kept = IntStream.range(0, size()).filter(k -> weights[k] >= least).toArray();
    double total = Arrays.stream(kept).mapToDouble(k -> weights[k]).sum();
    return new SparseBelief(
        Arrays.stream(kept).map(k -> states[k]).toArray(),
        Arrays.stream(kept).mapToDouble(k -> weights[k] / total).toArray());
  }

  /** The L1 distance to a belief with the same possible states. */
  public double distance(SparseBelief other) {
    double sum = 0;
    for (int k = 0; k < weights.length; k++) {
      sum += Math.abs(weights[k] - other.weights[k]);
    }
    return sum;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SparseBelief that && Arrays.equals(states, that.states))) {
      return false;
    }
    int k = 0;
    while (k < weights.length && rounded(k) == that.rounded(k)) {
      k++;
    }
    return k == weights.length;
  }

  @Override
  public int hashCode() {
    int hash = Arrays.hashCode(states);
    for (int k = 0; k < weights.length; k++) {
      hash = 31 * hash + Long.hashCode(rounded(k) * 0x9E3779B97F4A7C15L);
    }
    return hash;
  }

  private long rounded(int k) {
    return (Double.doubleToRawLongBits(weights[k]) + (1L << (IGNORED_BITS - 1))) >> IGNORED_BITS;
  }
}
