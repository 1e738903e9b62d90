package org.potentia.internal.belief.bounds;

import java.util.stream.IntStream;

/**
 * The linear program max c·x subject to Ax ≤ 1 and x ≥ 0, for A ≥ 0, by the simplex method on a
 * dense tableau. One plan solves up to a million tiny ones, and any feasible point will do, so it
 * stops after a fixed number of pivots.
 */
final class PackingLp {
  private static final int MAX_PIVOTS = 64;
  private static final double LEAST_PIVOT = 1e-9;
  private static final double LEAST_GAIN = 1e-15;

  /** The constraints and then the objective. A row's last entry is its right-hand side. */
  private final double[][] tableau;

  private final int rows;
  private final int columns;

  /** The variable of each row and of each column; -1 for a slack. */
  private final int[] basic;

  private final int[] nonBasic;
  private long work;

  PackingLp(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    tableau = new double[rows + 1][columns + 1];
    basic = new int[rows];
    nonBasic = IntStream.range(0, columns).toArray();
    for (int row = 0; row < rows; row++) {
      tableau[row][columns] = 1;
      basic[row] = -1;
    }
  }

  void set(int row, int column, double entry) {
    tableau[row][column] = entry;
  }

  void setGain(int column, double gain) {
    tableau[rows][column] = gain;
  }

  /** A good x. Rounding may leave it slightly infeasible. */
  double[] solve() {
    for (int pivots = 0; pivots < MAX_PIVOTS; pivots++) {
      int column = entering();
      int row = column < 0 ? -1 : leaving(column);
      if (row < 0) {
        break;
      }
      exchange(row, column);
    }
    double[] x = new double[columns];
    for (int row = 0; row < rows; row++) {
      if (basic[row] >= 0) {
        x[basic[row]] = tableau[row][columns];
      }
    }
    return x;
  }

  /** The entries that solving has updated. */
  long work() {
    return work;
  }

  private int entering() {
    double[] gains = tableau[rows];
    int best = -1;
    double most = LEAST_GAIN;
    for (int column = 0; column < columns; column++) {
      if (gains[column] > most) {
        most = gains[column];
        best = column;
      }
    }
    return best;
  }

  private int leaving(int column) {
    int best = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int row = 0; row < rows; row++) {
      double entry = tableau[row][column];
      if (entry > LEAST_PIVOT && tableau[row][columns] / entry < least) {
        least = tableau[row][columns] / entry;
        best = row;
      }
    }
    return best;
  }

  private void exchange(int row, int column) {
    double[] pivot = tableau[row];
    double inverse = 1 / pivot[column];
    pivot[column] = 1;
    for (int k = 0; k < pivot.length; k++) {
      pivot[k] *= inverse;
    }
    for (int other = 0; other <= rows; other++) {
      double factor = tableau[other][column];
      if (other != row && factor != 0) {
        tableau[other][column] = 0;
        subtract(tableau[other], pivot, factor);
        work += columns;
      }
    }
    int entered = nonBasic[column];
    nonBasic[column] = basic[row];
    basic[row] = entered;
  }

  private static void subtract(double[] row, double[] pivot, double factor) {
    for (int k = 0; k < row.length; k++) {
      row[k] -= factor * pivot[k];
    }
  }
}
