package org.potentia.internal.exact;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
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
  private final NumberArray<T> entries;
  private final SymbolicElimination pattern;
  private final IntArrayList filled = new IntArrayList();

  private long work;

  /**
   * A row of the LU factors.
   *
   * @param lower how many entries come before the diagonal. The rest are divided by the pivot.
   * @param exit the share of the pivot that goes to no column
   */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  private record Row<T>(int[] columns, NumberArray<T> weights, int lower, T inversePivot, T exit) {}

  public GthElimination(Arithmetic<T> numbers, int size) {
    this.numbers = numbers;
    this.entries = numbers.zeros(size);
    pattern = new SymbolicElimination(size + 1);
    pattern.startRow(0);
  }

  /** The multiplications so far. */
  public long work() {
    return work;
  }

  /** Adds a weight, which is not negative, to the row in hand. Rows come in order. */
  public void add(int column, T weight) {
    entries.set(column, numbers.add(entries.get(column), weight));
    pattern.add(column);
  }

  /** Factors the row in hand, given the weight with which it leaks or leaves the system. */
  public void endRow(T ownExit) {
    int diagonal = rows.size();
    T exit = ownExit;
    T onward = numbers.zero();
    int lower = 0;
    filled.clear();
    for (int k = pattern.next(); k >= 0; k = pattern.next()) {
      if (k < diagonal) {
        Row<T> earlier = rows.get(k);
        entries.addMultiple(entries.get(k), earlier.columns, earlier.weights, earlier.lower);
        exit = numbers.addProduct(exit, entries.get(k), earlier.exit);
        work += earlier.columns.length - earlier.lower + 1;
        lower++;
        filled.add(k);
      } else if (k > diagonal) {
        onward = numbers.add(onward, entries.get(k));
        filled.add(k);
      }
    }
    pattern.startRow(diagonal + 1);
    entries.set(diagonal, numbers.zero());

    T inverse = numbers.inverse(numbers.add(exit, onward));
    int[] columns = filled.toIntArray();
    NumberArray<T> weights = numbers.zeros(columns.length);
    for (int i = 0; i < columns.length; i++) {
      T entry = entries.get(columns[i]);
      weights.set(i, i < lower ? entry : numbers.multiply(entry, inverse));
      entries.set(columns[i], numbers.zero());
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
      sum = numbers.addProduct(sum, row.weights.get(i), y[row.columns[i]]);
    }
    return sum;
  }
}
