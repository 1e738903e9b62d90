package org.potentia.internal.exact;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Sparse LU factors, in any arithmetic, of the equations exit × x(i) = b(i) + Σ weight × (x(j) -
 * x(i)). As in Grassmann, Taksar and Heyman (1985), a pivot is the sum of what leaves its row.
 * Nothing is subtracted, so rounding errors stay small next to the solution for |b|.
 */
public final class GthElimination<T> {
  private final Arithmetic<T> numbers;
  private final List<Row<T>> rows = new ArrayList<>();

  // The row in hand.
  private final T[] entries;
  private final BitSet filled = new BitSet();

  private long work;

  /**
   * A row of the LU factors.
   *
   * @param lower how many entries come before the diagonal. The rest are divided by the pivot.
   * @param exit the share of the pivot that goes to no column
   */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  private record Row<T>(int[] columns, T[] weights, int lower, T inversePivot, T exit) {}

  public GthElimination(Arithmetic<T> numbers, int size) {
    this.numbers = numbers;
    this.entries = numbers.filled(size, numbers.zero());
  }

  /** The multiplications so far. */
  public long work() {
    return work;
  }

  /** Adds a weight, which is not negative, to the row in hand. Rows come in order. */
  public void add(int column, T weight) {
    entries[column] = filled.get(column) ? numbers.add(entries[column], weight) : weight;
    filled.set(column);
  }

  /** Factors the row in hand, given the weight with which it leaks or leaves the system. */
  public void endRow(T ownExit) {
    int diagonal = rows.size();
    T exit = ownExit;
    int lower = 0;
    for (int k = filled.nextSetBit(0); k >= 0 && k < diagonal; k = filled.nextSetBit(k + 1)) {
      Row<T> earlier = rows.get(k);
      for (int i = earlier.lower; i < earlier.columns.length; i++) {
        int column = earlier.columns[i];
        entries[column] = numbers.addProduct(entries[column], entries[k], earlier.weights[i]);
        filled.set(column);
      }
      exit = numbers.addProduct(exit, entries[k], earlier.exit);
      work += earlier.columns.length - earlier.lower + 1;
      lower++;
    }
    entries[diagonal] = numbers.zero();
    filled.clear(diagonal);
    int[] columns = new int[filled.cardinality()];
    T[] weights = numbers.array(columns.length);
    T pivot = exit;
    for (int i = 0, k = -1; i < columns.length; i++) {
      k = filled.nextSetBit(k + 1);
      columns[i] = k;
      weights[i] = entries[k];
      entries[k] = numbers.zero();
      pivot = i < lower ? pivot : numbers.add(pivot, weights[i]);
    }
    filled.clear();
    T inverse = numbers.inverse(pivot);
    for (int i = lower; i < columns.length; i++) {
      weights[i] = numbers.multiply(weights[i], inverse);
    }
    work += columns.length - lower + 1;
    rows.add(new Row<>(columns, weights, lower, inverse, numbers.multiply(exit, inverse)));
  }

  /** Once all rows are in, turns b into x. */
  public void solve(T[] y) {
    for (int k = 0; k < y.length; k++) {
      Row<T> row = rows.get(k);
      y[k] = numbers.multiply(addTerms(y[k], row, 0, row.lower, y), row.inversePivot);
    }
    for (int k = y.length - 1; k >= 0; k--) {
      Row<T> row = rows.get(k);
      y[k] = addTerms(y[k], row, row.lower, row.columns.length, y);
    }
  }

  private T addTerms(T start, Row<T> row, int from, int to, T[] y) {
    work += to - from + 1;
    T sum = start;
    for (int i = from; i < to; i++) {
      sum = numbers.addProduct(sum, row.weights[i], y[row.columns[i]]);
    }
    return sum;
  }
}
