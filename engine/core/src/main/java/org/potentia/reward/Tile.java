package org.potentia.reward;

import org.potentia.lanes.RandomBits;

/** One thread's room for the draws of a few dimensions: few enough to stay in the L1 cache. */
final class Tile {
  /** The most dimensions. It is the same at every width, so sums by tile are too. */
  static final int ROWS = 64;

  /** A row of consecutive samples for each dimension. */
  final double[] values;

  private final RandomBits bits;
  private final int width;
  private final int[] dimensions;
  private final int[] draws;

  Tile(RandomBits bits, int width, int[] dimensions) {
    this.bits = bits;
    this.width = width;
    this.dimensions = dimensions;
    this.values = new double[rows(0) * width];
    this.draws = new int[values.length + RandomBits.SLACK];
  }

  /** How many of the dimensions from this one on fit. */
  int rows(int from) {
    return Math.min(ROWS, dimensions.length - from);
  }

  /** Draws as many dimensions as fit, from {@code dimensions[from]} on, and says how many. */
  int fill(long firstSample, int from, Law.Quantiles quantiles) {
    int rows = rows(from);
    bits.fill(firstSample, width, dimensions, from, from + rows, draws);
    quantiles.apply(draws, rows * width, values);
    return rows;
  }

  /** Draws a row of the target for every one of the dimensions. */
  void fillAll(long firstSample, Law.Quantiles quantiles, double[] target) {
    for (int from = 0; from < dimensions.length; from += ROWS) {
      int rows = fill(firstSample, from, quantiles);
      System.arraycopy(values, 0, target, from * width, rows * width);
    }
  }
}
