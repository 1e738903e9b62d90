package org.potentia.internal.reward.component;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.quantile.ExactQuantiles;
import org.potentia.internal.reward.quantile.InverseCdfs;
import org.potentia.internal.reward.quantile.Quantiles;

/**
 * Uniform draws raised to a large power, up to a common factor for each sample that keeps the
 * greatest from underflowing. Most of the power is whole and found by squaring, which the compiler
 * vectorises; a curve gives the rest.
 */
final class SmallShapeGamma {
  private final int wholePower;
  private final Quantiles restOfPower;
  private final int[] dimensions;

  /** Takes a power of at least 2, and the range of dimensions to draw from. */
  SmallShapeGamma(double power, int firstDimension, int count) {
    wholePower = (int) power - 1;
    double rest = power - wholePower;
    restOfPower =
        new ExactQuantiles(u -> StrictMath.pow(u, rest), u -> StrictMath.pow(1 - u, rest), 0, 1)
            .approximated();
    dimensions = IntStream.range(firstDimension, firstDimension + count).toArray();
  }

  double relativeError() {
    return restOfPower.approximationError().relative();
  }

  Booster booster(RandomBits bits, int width) {
    return new Booster(new DrawTile(bits, width, dimensions), width);
  }

  /** One thread's workspace. */
  final class Booster {
    private final DrawTile tile;
    private final int width;

    /**
     * A tile of partial maxima; then, in every row, the reciprocal of each lane's greatest draw.
     */
    private final double[] scales;

    private Booster(DrawTile tile, int width) {
      this.tile = tile;
      this.width = width;
      this.scales = new double[tile.values.length];
    }

    /** Comes before a batch's other calls. */
    void prepare(long firstSample) {
      Arrays.fill(scales, 0);
      for (int from = 0; from < dimensions.length; from += DrawTile.ROWS) {
        raise(scales, tile.values, tile.fill(firstSample, from, InverseCdfs.UNIFORM) * width);
      }
      tile.invertTotals(scales, Math::max);
    }

    /** Multiplies a tile of weights by the powers of the draws from this dimension on. */
    void multiply(long firstSample, int from, double[] weights) {
      double[] factors = tile.values;
      int count = tile.fill(firstSample, from, restOfPower) * width;
      multiply(weights, factors, count);
      tile.fill(firstSample, from, InverseCdfs.UNIFORM);
      multiply(factors, scales, count);
      for (int power = wholePower; power > 0; power /= 2) {
        if (power % 2 == 1) {
          multiply(weights, factors, count);
        }
        multiply(factors, factors, count);
      }
    }

    private static void raise(double[] maxima, double[] values, int count) {
      for (int i = 0; i < count; i++) {
        maxima[i] = Math.max(maxima[i], values[i]);
      }
    }

    private static void multiply(double[] products, double[] factors, int count) {
      for (int i = 0; i < count; i++) {
        products[i] *= factors[i];
      }
    }
  }
}
