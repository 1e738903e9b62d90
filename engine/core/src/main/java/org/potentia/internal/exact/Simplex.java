package org.potentia.internal.exact;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Phase one of the revised simplex method for Σ λ_j v_j = 0, Σ λ_j = 1, λ ≥ 0, in whole numbers.
 *
 * <p>Row 0 is the sum of the weights, and the others are the vectors' coordinates. The basis starts
 * as one artificial variable for each row. Its inverse is kept times its determinant, which makes
 * every division exact (Edmonds), and the lexicographic ratio test rules out cycling. A solver in
 * doubles will not do, since visit distributions differ by terms as small as γ to the path length.
 */
final class Simplex {
  private static final int ARTIFICIAL = -1;

  /** The vectors' index for each row after the first. */
  private final int[] coordinates;

  private final List<Column> columns;

  /** The column that is basic in each row. */
  private final int[] basis;

  private final BigInteger[][] inverse;

  /** The dual solution, times the determinant. Its first entry is the infeasibility. */
  private final BigInteger[] prices;

  private BigInteger determinant = BigInteger.ONE;

  /** A vector times {@code scale}, under its largest entry's size as its entry in row 0. */
  private static final class Column {
    final int[] rows;
    final BigInteger[] entries;
    final BigInteger scale;

    Column(RationalVector vector, int[] coordinates) {
      rows = new int[vector.size() + 1];
      entries = new BigInteger[vector.size() + 1];
      scale = vector.commonDenominator();
      entries[0] = BigInteger.ONE;
      for (int k = 1; k < rows.length; k++) {
        rows[k] = 1 + Arrays.binarySearch(coordinates, vector.index(k - 1));
        entries[k] = Rationals.wholeMultiple(vector.value(k - 1), scale);
        entries[0] = entries[0].max(entries[k].abs());
      }
    }

    BigInteger dot(BigInteger[] row) {
      BigInteger sum = BigInteger.ZERO;
      for (int k = 0; k < rows.length; k++) {
        sum = sum.add(row[rows[k]].multiply(entries[k]));
      }
      return sum;
    }
  }

  Simplex(List<RationalVector> vectors) {
    coordinates =
        vectors.stream()
            .flatMapToInt(v -> Arrays.stream(v.support()))
            .sorted()
            .distinct()
            .toArray();
    columns = vectors.stream().map(vector -> new Column(vector, coordinates)).toList();
    int size = coordinates.length + 1;
    basis = new int[size];
    Arrays.fill(basis, ARTIFICIAL);
    prices = new BigInteger[size];
    Arrays.fill(prices, BigInteger.ONE);
    inverse = new BigInteger[size][size];
    for (int row = 0; row < size; row++) {
      Arrays.fill(inverse[row], BigInteger.ZERO);
      inverse[row][row] = BigInteger.ONE;
    }
  }

  Separation solve() {
    while (prices[0].signum() > 0) {
      int entering = enteringColumn();
      if (entering < 0) {
        return direction();
      }
      pivot(entering);
    }
    return mixture();
  }

  /** The column that lowers the infeasibility fastest for its size, or -1 if none does. */
  private int enteringColumn() {
    int best = -1;
    BigInteger bestGain = BigInteger.ZERO;
    BigInteger bestSize = BigInteger.ONE;
    for (int j = 0; j < columns.size(); j++) {
      BigInteger gain = columns.get(j).dot(prices);
      BigInteger size = columns.get(j).entries[0];
      if (gain.signum() > 0 && gain.multiply(bestSize).compareTo(bestGain.multiply(size)) > 0) {
        best = j;
        bestGain = gain;
        bestSize = size;
      }
    }
    return best;
  }

  private void pivot(int entering) {
    Column column = columns.get(entering);
    var rates = new BigInteger[basis.length];
    int leaving = -1;
    for (int row = 0; row < basis.length; row++) {
      rates[row] = column.dot(inverse[row]);
      if (rates[row].signum() > 0 && (leaving < 0 || leavesSooner(row, leaving, rates))) {
        leaving = row;
      }
    }
    for (int row = 0; row < basis.length; row++) {
      if (row != leaving) {
        eliminate(inverse[row], rates[row], inverse[leaving], rates[leaving]);
      }
    }
    eliminate(prices, column.dot(prices), inverse[leaving], rates[leaving]);
    determinant = rates[leaving];
    basis[leaving] = entering;
  }

  /** The right-hand side is the first unit vector, so the inverse's rows start with it. */
  private boolean leavesSooner(int row, int other, BigInteger[] rates) {
    int order = 0;
    for (int k = 0; order == 0; k++) {
      order =
          inverse[row][k].multiply(rates[other]).compareTo(inverse[other][k].multiply(rates[row]));
    }
    return order < 0;
  }

  private void eliminate(
      BigInteger[] row, BigInteger rate, BigInteger[] pivotRow, BigInteger pivot) {
    if (rate.signum() == 0 && pivot.equals(determinant)) {
      return;
    }
    for (int k = 0; k < row.length; k++) {
      BigInteger entry = row[k].multiply(pivot).subtract(pivotRow[k].multiply(rate));
      row[k] = entry.signum() == 0 ? entry : entry.divide(determinant);
    }
  }

  private Separation direction() {
    var direction = RationalVector.builder();
    for (int k = 0; k < coordinates.length; k++) {
      direction.add(coordinates[k], BigFraction.of(prices[k + 1].negate()));
    }
    return new Separation.Direction(direction.build());
  }

  private Separation mixture() {
    var weights = RationalVector.builder();
    for (int row = 0; row < basis.length; row++) {
      if (basis[row] != ARTIFICIAL) {
        weights.add(
            basis[row], BigFraction.of(inverse[row][0].multiply(columns.get(basis[row]).scale)));
      }
    }
    return new Separation.Mixture(weights.build().normalized());
  }
}
