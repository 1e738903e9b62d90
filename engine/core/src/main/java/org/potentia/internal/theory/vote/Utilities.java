package org.potentia.internal.theory.vote;

import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RationalVector;

/**
 * The products of some vectors with a reward. Comparisons are exact, but use fractions only where
 * the doubles are within their rounding error of a tie.
 */
final class Utilities {
  /** Vectors made ready for many rewards. Equal ones are stored once, and so tie at no cost. */
  static final class Vectors {
    /** For each vector given, its place among the distinct ones. */
    private final int[] place;

    private final List<RationalVector> distinct;
    private final int[][] states;
    private final double[][] weights;

    /** Bounds a product's rounding error, for rewards of size 1. */
    private final double error;

    Vectors(List<RationalVector> vectors) {
      var places = new Object2IntLinkedOpenHashMap<RationalVector>();
      place =
          vectors.stream().mapToInt(v -> places.computeIfAbsent(v, _ -> places.size())).toArray();
      distinct = List.copyOf(places.keySet());
      states = distinct.stream().map(RationalVector::support).toArray(int[][]::new);
      weights = distinct.stream().map(RationalVector::roundedValues).toArray(double[][]::new);
      double largest = 0;
      for (double[] row : weights) {
        // One rounding for each term, and room for reading the reward as a nearby fraction.
        largest = Math.max(largest, (row.length + 16) * Arrays.stream(row).map(Math::abs).sum());
      }
      error = largest * Math.ulp(1.0) + Double.MIN_NORMAL;
    }

    int size() {
      return place.length;
    }
  }

  private final Vectors vectors;
  private final Reward reward;
  private final double[] rounded;
  private final @Nullable BigFraction[] exact;
  private final double error;

  Utilities(Vectors vectors, Reward reward) {
    this.vectors = vectors;
    this.reward = reward;
    rounded = new double[vectors.distinct.size()];
    exact = new @Nullable BigFraction[rounded.length];
    error = vectors.error * reward.size() + Double.MIN_NORMAL;
    for (int i = 0; i < rounded.length; i++) {
      rounded[i] = reward.dot(vectors.states[i], vectors.weights[i]);
    }
  }

  int size() {
    return vectors.size();
  }

  double rounded(int vector) {
    return rounded[vectors.place[vector]];
  }

  /** Bounds the error of each {@link #rounded} product. */
  double error() {
    return error;
  }

  BigFraction exact(int vector) {
    int place = vectors.place[vector];
    BigFraction known = exact[place];
    if (known == null) {
      known = reward.dot(vectors.distinct.get(place));
      exact[place] = known;
    }
    return known;
  }

  /** The sign of one vector's utility less another's. */
  int compare(int vector, int other) {
    if (vectors.place[vector] == vectors.place[other]) {
      return 0;
    }
    double gap = rounded(vector) - rounded(other);
    return isClear(gap, 2 * error)
        ? (int) Math.signum(gap)
        : Integer.signum(exact(vector).compareTo(exact(other)));
  }

  /**
   * Moves the best of the first {@code count} candidates to the front, or the worst for a direction
   * of -1, and returns how many they are.
   */
  int keepExtreme(int[] candidates, int count, int direction) {
    // Starting from the doubles' leader spares the exact comparisons among those far behind.
    int leader = candidates[0];
    for (int i = 1; i < count; i++) {
      leader =
          direction * rounded(candidates[i]) > direction * rounded(leader) ? candidates[i] : leader;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int sign = direction * compare(candidates[i], leader);
      if (sign > 0) {
        leader = candidates[i];
        kept = 0;
      }
      if (sign >= 0) {
        candidates[kept++] = candidates[i];
      }
    }
    return kept;
  }

  /** Whether a rounded number's sign can be trusted. Overflow makes it unclear. */
  static boolean isClear(double number, double error) {
    return Math.abs(number) > error && Double.isFinite(number);
  }
}
