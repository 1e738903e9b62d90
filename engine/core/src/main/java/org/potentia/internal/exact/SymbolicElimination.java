package org.potentia.internal.exact;

import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * Where the entries of sparse LU factors lie, a row at a time. A row takes on the later columns of
 * each earlier row that it has an entry for. Symmetric pruning (Eisenstat and Liu, 1992) skips
 * those that another such row brings, so that this costs little next to the arithmetic.
 */
public final class SymbolicElimination {
  /** A bit for each column of the row in hand that is still to come. */
  private final long[] filled;

  /** By row, the range of its later columns that others need. */
  private final int[] first;

  private final int[] end;
  private int[] later = new int[16];
  private int size;
  private int diagonal;
  private int pending;
  private int word;

  public SymbolicElimination(int rows) {
    filled = new long[rows / Long.SIZE + 1];
    first = new int[rows];
    end = new int[rows];
  }

  /** Forgets all rows. */
  public void clear() {
    size = 0;
  }

  /** Rows come in order. */
  public void startRow(int row) {
    diagonal = row;
    first[row] = size;
    end[row] = size;
    word = Integer.MAX_VALUE;
  }

  /** Gives the row one of its own entries, before the first call of {@link #next}. */
  public void add(int column) {
    word = Math.min(word, column / Long.SIZE);
    fill(column);
  }

  /** The row's next column, its diagonal too if that fills; -1 after the last. */
  public int next() {
    if (pending == 0) {
      return -1;
    }
    pending--;
    while (filled[word] == 0) {
      word++;
    }
    int column = word * Long.SIZE + Long.numberOfTrailingZeros(filled[word]);
    filled[word] &= filled[word] - 1;
    if (column < diagonal) {
      for (int i = first[column], last = end[column]; i < last; i++) {
        fill(later[i]);
        if (later[i] == diagonal) {
          end[column] = i + 1;
        }
      }
    } else if (column > diagonal) {
      if (size == later.length) {
        later = IntArrays.grow(later, size + 1);
      }
      later[size++] = column;
      end[diagonal] = size;
    }
    return column;
  }

  private void fill(int column) {
    long bits = filled[column >>> 6];
    pending += (int) (~bits >>> column) & 1;
    filled[column >>> 6] = bits | (1L << column);
  }
}
