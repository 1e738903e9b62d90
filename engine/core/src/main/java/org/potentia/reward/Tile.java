package org.potentia.reward;

import org.potentia.lanes.RandomBits;

/** One thread's room for the draws of a few dimensions: few enough to stay in the L1 cache. */
final class Tile {
  private static final int NUMBERS = 1024;

  /** How many dimensions it holds. */
  final int rows;

  /** A row of consecutive samples for each dimension. */
  final double[] values;

  private final RandomBits bits;
  private final int width;
  private final int[] draws;

  Tile(RandomBits bits, int width, int dimensions) {
    this.bits = bits;
    this.width = width;
    this.rows = Math.clamp(NUMBERS / width, 1, dimensions);
    this.values = new double[rows * width];
    this.draws = new int[rows * width + RandomBits.SLACK];
  }

  /** Draws as many dimensions as fit, from {@code dimensions[from]} on, and says how many. */
  int fill(long firstSample, int[] dimensions, int from, Law.Quantiles quantiles) {
    int count = Math.min(rows, dimensions.length - from);
    bits.fill(firstSample, width, dimensions, from, from + count, draws);
    quantiles.apply(draws, count * width, values);
    return count;
  }

  /** Draws a row of the target for every one of the dimensions. */
  void fillAll(long firstSample, int[] dimensions, Law.Quantiles quantiles, double[] target) {
    for (int from = 0; from < dimensions.length; from += rows) {
      int count = fill(firstSample, dimensions, from, quantiles);
      System.arraycopy(values, 0, target, from * width, count * width);
    }
  }
}
