package org.potentia.theory.option;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.exact.Polynomial;
import org.potentia.exact.RationalFunction;
import org.potentia.exact.RationalVector;
import org.potentia.exact.Rationals;

/**
 * The Markov chain of one policy, on the n nodes that it visits.
 *
 * <p>With transition matrix P, its visit distribution is N(γ) / det(I - γP), where N has degree
 * below n. Newton's identities give the determinant from the traces of P's powers, and N is the
 * determinant times the first n terms of the series. All of it is done in whole numbers, with the
 * matrix LP in the variable γ/L, where L is P's common denominator.
 */
final class Chain {
  private final DecisionProcess process;

  /** The start comes first. */
  private final int[] nodes;

  private final int[] choices;

  Chain(DecisionProcess process, int[] nodes, int[] choices) {
    this.process = process;
    this.nodes = nodes;
    this.choices = choices;
  }

  int size() {
    return nodes.length;
  }

  int node(int position) {
    return nodes[position];
  }

  int choice(int position) {
    return choices[position];
  }

  /** Whether both policies make the same first {@code count} choices. */
  boolean beginsLike(Chain other, int count) {
    return size() >= count && Arrays.equals(choices, 0, count, other.choices, 0, count);
  }

  /** Whether there is a single recurrent class: 1 is then a simple root of the determinant. */
  boolean isUnichain() {
    var matrix = new WholeMatrix();
    Polynomial determinant = matrix.inGamma(matrix.determinant());
    BigInteger slope = BigInteger.ZERO;
    for (int k = 1; k < determinant.length(); k++) {
      slope = slope.add(determinant.coefficient(k).multiply(BigInteger.valueOf(k)));
    }
    return slope.signum() != 0;
  }

  /** Roughly the operations on small numbers that solving takes. */
  double work() {
    double n = size();
    double branches = rows().mapToInt(row -> row.size() - 1).sum();
    double words = n * (commonDenominator(rows()).bitLength() - 1) / Long.SIZE;
    return n * n * (1 + n / 16 + branches) * (1 + words * words / 16);
  }

  /**
   * The visit distribution's entries that are not zero, by state.
   *
   * @param ratio reduces a numerator and a denominator
   */
  Map<Integer, RationalFunction> visitDistribution(
      BiFunction<Polynomial, Polynomial, RationalFunction> ratio) {
    var matrix = new WholeMatrix();
    Polynomial determinant = matrix.determinant();
    BigInteger beliefScale = commonDenominator(Arrays.stream(nodes).mapToObj(process::belief));
    BigInteger[][] visits = matrix.walk(0);
    Map<Integer, Polynomial> series = new HashMap<>();
    for (int i = 0; i < size(); i++) {
      RationalVector belief = process.belief(nodes[i]);
      for (int k = 0; k < belief.size(); k++) {
        BigInteger share = Rationals.wholeMultiple(belief.value(k), beliefScale);
        series.merge(belief.index(k), Polynomial.of(visits[i]).times(share), Polynomial::plus);
      }
    }
    Polynomial denominator = matrix.inGamma(determinant).times(beliefScale);
    Map<Integer, RationalFunction> entries = new HashMap<>();
    series.forEach(
        (state, terms) ->
            entries.put(
                state, ratio.apply(matrix.inGamma(terms.times(determinant, size())), denominator)));
    return Map.copyOf(entries);
  }

  private Stream<RationalVector> rows() {
    return Arrays.stream(choices).mapToObj(process::transitions);
  }

  private static BigInteger commonDenominator(Stream<RationalVector> vectors) {
    return vectors
        .map(RationalVector::commonDenominator)
        .distinct()
        .reduce(BigInteger.ONE, Rationals::lcm);
  }

  /** The matrix LP, by the nodes' positions. */
  private final class WholeMatrix {
    private final BigInteger scale = commonDenominator(rows());
    private final int[][] targets = new int[size()][];
    private final BigInteger[][] weights = new BigInteger[size()][];

    WholeMatrix() {
      var positions = new Int2IntOpenHashMap(nodes, IntStream.range(0, size()).toArray());
      for (int i = 0; i < size(); i++) {
        RationalVector row = process.transitions(choices[i]);
        targets[i] = Arrays.stream(row.support()).map(positions::get).toArray();
        weights[i] = new BigInteger[row.size()];
        Arrays.setAll(weights[i], k -> Rationals.wholeMultiple(row.value(k), scale));
      }
    }

    /** For each node, its entry in row {@code from} of the powers 0 to n. */
    BigInteger[][] walk(int from) {
      var visits = new BigInteger[size()][size() + 1];
      for (BigInteger[] row : visits) {
        Arrays.fill(row, BigInteger.ZERO);
      }
      visits[from][0] = BigInteger.ONE;
      for (int step = 0; step < size(); step++) {
        for (int i = 0; i < size(); i++) {
          for (int k = 0; visits[i][step].signum() != 0 && k < targets[i].length; k++) {
            BigInteger[] next = visits[targets[i][k]];
            next[step + 1] = next[step + 1].add(visits[i][step].multiply(weights[i][k]));
          }
        }
      }
      return visits;
    }

    /** The polynomial det(I - zLP). */
    Polynomial determinant() {
      Polynomial traces = Polynomial.ZERO;
      for (int i = 0; i < size(); i++) {
        traces = traces.plus(Polynomial.of(walk(i)[i]));
      }
      var terms = new BigInteger[size() + 1];
      terms[0] = BigInteger.ONE;
      for (int k = 1; k <= size(); k++) {
        BigInteger sum = BigInteger.ZERO;
        for (int j = 1; j <= k; j++) {
          sum = sum.subtract(traces.coefficient(j).multiply(terms[k - j]));
        }
        terms[k] = sum.divide(BigInteger.valueOf(k));
      }
      return Polynomial.of(terms);
    }

    /** Substitutes γ/L for z, and multiplies by L to the power n. */
    Polynomial inGamma(Polynomial inZ) {
      return scale.equals(BigInteger.ONE)
          ? inZ
          : Polynomial.of(inZ.length(), k -> inZ.coefficient(k).multiply(scale.pow(size() - k)));
    }
  }
}
