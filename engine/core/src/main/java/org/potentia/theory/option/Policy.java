package org.potentia.theory.option;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMaps;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.internal.exact.Polynomial;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.theory.option.DecisionProcess;

/**
 * One policy's choices at the n nodes that it visits, and its formulas in γ.
 *
 * <p>With transition matrix P, its visit distribution is N(γ) / det(I - γP), where N has degree
 * below n. Newton's identities give the determinant from the traces of P's powers, and N is the
 * determinant times the first n terms of the series. All of it is done in whole numbers, with the
 * matrix LP in the variable γ/L, where L is P's common denominator.
 */
final class Policy {
  private final DecisionProcess process;

  /** The start comes first. */
  private final int[] nodes;

  private final int[] choices;

  Policy(DecisionProcess process, int[] nodes, int[] choices) {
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
  boolean beginsLike(Policy other, int count) {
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
    return n * n * (1 + n / 64 + branches) * (1 + words * words / 500);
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
    BigInteger[][] visits =
        Stream.generate(matrix::zeros).limit(size()).toArray(BigInteger[][]::new);
    matrix.walk(0, (power, to, entry) -> visits[to][power] = entry);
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
                state, ratio.apply(matrix.inGamma(determinant.times(terms, size())), denominator)));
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

  private interface Visitor {
    void visit(int power, int position, BigInteger entry);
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

    /** Shows the entries that are not zero in row {@code from} of the powers 0 to n. */
    void walk(int from, Visitor visitor) {
      Int2ObjectMap<BigInteger> row = Int2ObjectMaps.singleton(from, BigInteger.ONE);
      for (int power = 0; power <= size(); power++) {
        var next = new Int2ObjectOpenHashMap<BigInteger>(row.size());
        for (Int2ObjectMap.Entry<BigInteger> entry : Int2ObjectMaps.fastIterable(row)) {
          int i = entry.getIntKey();
          visitor.visit(power, i, entry.getValue());
          for (int k = 0; k < targets[i].length; k++) {
            next.merge(targets[i][k], entry.getValue().multiply(weights[i][k]), BigInteger::add);
          }
        }
        row = next;
      }
    }

    BigInteger[] zeros() {
      var zeros = new BigInteger[size() + 1];
      Arrays.fill(zeros, BigInteger.ZERO);
      return zeros;
    }

    /** The polynomial det(I - zLP). */
    Polynomial determinant() {
      BigInteger[] traces = zeros();
      for (int i = 0; i < size(); i++) {
        int from = i;
        walk(
            from,
            (power, to, entry) ->
                traces[power] = to == from ? traces[power].add(entry) : traces[power]);
      }
      var terms = new BigInteger[size() + 1];
      terms[0] = BigInteger.ONE;
      for (int k = 1; k <= size(); k++) {
        BigInteger sum = BigInteger.ZERO;
        for (int j = 1; j <= k; j++) {
          sum = sum.subtract(traces[j].multiply(terms[k - j]));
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
