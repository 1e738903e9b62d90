package org.potentia.internal.solver.policy;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** A sparse matrix that is written one row after another, and whose memory is used again. */
public final class SparseRows {
  /** Where each row starts. A row ends where the next starts. */
  final int[] first;

  int[] columns;
  double[] weights;
  private int size;

  SparseRows(int rows) {
    first = new int[rows + 1];
    columns = new int[rows];
    weights = new double[rows];
  }

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  void add(int column, double weight) {
    if (size == columns.length) {
      columns = IntArrays.grow(columns, size + 1);
      weights = DoubleArrays.grow(weights, size + 1);
    }
    columns[size] = column;
    weights[size++] = weight;
  }

  /** Gives the row what was added since the one before it ended. */
  void endRow(int row) {
    first[row + 1] = size;
  }

  int length(int row) {
    return first[row + 1] - first[row];
  }

  /** Adds a multiple of the row to the vector. */
  void spread(int row, double factor, double[] vector) {
    for (int i = first[row], end = first[row + 1]; i < end; i++) {
      vector[columns[i]] += factor * weights[i];
    }
  }

  public double times(int row, double[] vector) {
    double sum = 0;
    for (int i = first[row]; i < first[row + 1]; i++) {
      sum += weights[i] * vector[columns[i]];
    }
    return sum;
  }
}
