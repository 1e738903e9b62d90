package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Cache blocking for sweeps, with time skewing: a {@link StateOrder}'s rows in ranges that fit a
 * cache, cut by their distances from its landmarks.
 *
 * <p>Neighbours' distances differ by at most one. So if each pass over the rows takes the tiles
 * with one more step of <em>lag</em>, all that a tile reads lies in the same or an earlier tile of
 * the previous pass. A tile can then go through several passes while it is in the cache.
 */
public final class Tiles {
  /** Smaller squares are joined to the next. */
  private static final int LEAST_ROWS = 1024;

  private final int[] along;
  private final int[] across;
  private final int side;

  private final long[] firstSquares;

  /** For rows with these distances, which lie in memory by squares of this side. */
  Tiles(int[] along, int[] across, int side) {
    this.along = along;
    this.across = across;
    this.side = side;
    var starts = IntArrayList.of(0);
    for (int row = 1; row < along.length; row++) {
      if (row >= starts.topInt() + LEAST_ROWS && square(row, 0) != square(row - 1, 0)) {
        starts.add(row);
      }
    }
    firstSquares = starts.intStream().mapToLong(row -> square(row, 0)).toArray();
  }

  /** 0 for a row in an even wavefront and 1 in an odd one: on a grid, a chessboard's colours. */
  public int colour(int row) {
    return along[row] % 2;
  }

  public int[] ofColour(int[] rows, int colour) {
    return Arrays.stream(rows).filter(row -> colour(row) == colour).toArray();
  }

  /** Each tile's share of the rows, in their order. */
  public int[][] split(int[] rows, int lag) {
    var lists = new IntArrayList[firstSquares.length];
    Arrays.setAll(lists, _ -> new IntArrayList());
    for (int row : rows) {
      int found = Arrays.binarySearch(firstSquares, square(row, lag));
      lists[found < 0 ? -found - 2 : found].add(row);
    }
    return Arrays.stream(lists).map(IntArrayList::toIntArray).toArray(int[][]::new);
  }

  private long square(int row, int lag) {
    return (long) ((along[row] + lag) / side) << Integer.SIZE | (across[row] + lag) / side;
  }
}
