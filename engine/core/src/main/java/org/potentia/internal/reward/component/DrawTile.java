package org.potentia.internal.reward.component;

import java.util.function.DoubleBinaryOperator;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.quantile.Quantiles;

/** One thread's room for the draws of a few dimensions: few enough to stay in the L1 cache. */
final class DrawTile {
  /** The most dimensions. It is the same at every width, so sums by tile are too. */
  static final int ROWS = 64;

  /** A row of consecutive samples for each dimension. */
  final double[] values;

  private final RandomBits bits;
  private final int width;
  private final int[] dimensions;
  private final int[] draws;

  DrawTile(RandomBits bits, int width, int[] dimensions) {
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
  int fill(long firstSample, int from, Quantiles quantiles) {
    return fill(firstSample, from, quantiles, values);
  }

  /** Likewise, into another array than {@link #values}. */
  int fill(long firstSample, int from, Quantiles quantiles, double[] target) {
    int rows = rows(from);
    bits.fill(firstSample, width, dimensions, from, from + rows, draws);
    quantiles.apply(draws, rows * width, target);
    return rows;
  }

  /** Sets every row of a tile of numbers to the reciprocal of each lane's total over the rows. */
  void invertTotals(double[] tile, DoubleBinaryOperator total) {
    for (int i = width; i < tile.length; i++) {
      tile[i & (width - 1)] = total.applyAsDouble(tile[i & (width - 1)], tile[i]);
    }
    for (int i = 0; i < tile.length; i++) {
      tile[i] = i < width ? 1 / tile[i] : tile[i - width];
    }
  }
}
