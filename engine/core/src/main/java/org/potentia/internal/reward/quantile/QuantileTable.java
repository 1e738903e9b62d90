package org.potentia.internal.reward.quantile;

import java.util.Arrays;

/**
 * A quantile function as piecewise cubics, for one that no {@link OctaveFit} suits.
 *
 * <p>Read as a signed number, a draw is its distance from the nearer end of (0, 1), in cells of
 * 2^-32, and is negative at the upper end. The sign, exponent and first few digits of that number
 * as a double pick the piece. So pieces shrink toward the ends, where quantiles bend most.
 *
 * <p>Each cubic is checked at its middle, where interpolation errs most: it must give the exact
 * quantile of a tail probability within {@link #TOLERANCE} of the right one, relatively. A piece
 * too steep for that gets a cubic for its logarithm. Pieces that fail both, and the last 2^-20 of
 * each tail, are NaN in the table, and are evaluated exactly.
 */
final class QuantileTable implements Quantiles {
  static final double TOLERANCE = 1e-7;

  /** Differences this small underflow in the cubics. */
  private static final double NEGLIGIBLE = 1e-250;

  private static final int OCTAVE_BITS = 5;
  private static final int FIRST_OCTAVE = 12;
  private static final int LAST_OCTAVE = 30;
  private static final int COARSEST = 4;
  private static final int FINEST = 8;
  private static final int TERMS = 4;

  /** An exact quantile takes microseconds, so the table is refined until few draws need one. */
  private static final double MAX_EXACT_SHARE = 1e-5;

  private final ExactQuantiles exact;

  /** An octave has 2^digits pieces. */
  private final int digits;

  /** Those for the quantile, and then as many for its logarithm. */
  private final double[] cubics;

  private ApproximationError approximationError = ApproximationError.NONE;

  QuantileTable(ExactQuantiles exact) {
    this.exact = exact;
    int tried = COARSEST - 1;
    double[] table;
    do {
      tried++;
      table = new double[(4 * TERMS) << (OCTAVE_BITS + tried)];
    } while (!fitAll(table, tried));
    this.digits = tried;
    this.cubics = table;
  }

  @Override
  public ApproximationError approximationError() {
    return approximationError;
  }

  @Override
  public void apply(int[] bits, int count, double[] units) {
    for (int i = 0; i < count; i++) {
      double value = cubic(cubics, place(bits[i], digits), bits[i]);
      units[i] = Double.isNaN(value) ? steep(bits[i]) : value;
    }
    // Apart, so that the compiler vectorises it.
    double least = exact.least();
    double most = exact.most();
    for (int i = 0; i < count; i++) {
      units[i] = Math.min(most, Math.max(units[i], least));
    }
  }

  /** The quantile in a piece that has no cubic of its own. */
  private double steep(int draw) {
    double value = StrictMath.exp(cubic(cubics, cubics.length / 2 + place(draw, digits), draw));
    return Double.isNaN(value) ? exact.at(draw) : value;
  }

  private static double cubic(double[] c, int at, double x) {
    return c[at] + x * (c[at + 1] + x * (c[at + 2] + x * c[at + 3]));
  }

  private static int place(double x, int digits) {
    long raw = Double.doubleToRawLongBits(x);
    int piece = (int) (raw >>> (52 - digits)) & ((1 << (OCTAVE_BITS + digits)) - 1);
    return (2 * piece + (int) (raw >>> 63)) * TERMS;
  }

  /** Fills the table, likeliest pieces first. Gives up, with false, if a finer one is needed. */
  private boolean fitAll(double[] table, int digits) {
    Arrays.fill(table, Double.NaN);
    approximationError = ApproximationError.NONE;
    double exactShare = 0;
    for (int octave = LAST_OCTAVE; octave >= FIRST_OCTAVE; octave--) {
      for (int sign = -1; sign <= 1; sign += 2) {
        double step = Math.scalb((double) sign, octave - digits);
        for (int piece = 1 << digits; piece < 2 << digits; piece++) {
          if (!fit(piece * step, step, table, place(piece * step, digits))) {
            exactShare += Math.abs(step) * 0x1p-32;
          }
          if (exactShare > MAX_EXACT_SHARE && digits < FINEST) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Stores the cubic through a piece's Chebyshev extrema, if it is accurate. */
  private boolean fit(double start, double step, double[] table, int at) {
    double[] nodes = {start, start + step / 4, start + 3 * step / 4, start + step};
    double[] values = new double[TERMS];
    Arrays.setAll(values, i -> exact.at(nodes[i]));
    double middle = start + step / 2;
    double truth = exact.at(middle);
    // Half of the tolerance is left for the rest of the piece.
    double allowed = TOLERANCE / 2 * Math.abs(values[3] - values[0]) * start / step;
    double[] cubic = interpolate(nodes, values);
    if (accepts(cubic(cubic, 0, middle), truth, allowed)) {
      System.arraycopy(cubic, 0, table, at, TERMS);
      return true;
    }
    Arrays.setAll(values, i -> StrictMath.log(values[i]));
    cubic = interpolate(nodes, values);
    allowed = TOLERANCE / 2 * truth * Math.abs(values[3] - values[0]) * start / step;
    if (accepts(StrictMath.exp(cubic(cubic, 0, middle)), truth, allowed)) {
      System.arraycopy(cubic, 0, table, table.length / 2 + at, TERMS);
      return true;
    }
    return false;
  }

  /** Whether a value is close enough. If so, its error counts in the approximation error. */
  private boolean accepts(double value, double truth, double allowed) {
    double error = Math.abs(value - truth);
    double noise = ExactQuantiles.NOISE * Math.abs(truth);
    boolean accurate = error <= allowed + noise + NEGLIGIBLE;
    if (accurate) {
      approximationError =
          approximationError.max(ApproximationError.of(2 * (error + noise), truth));
    }
    return accurate;
  }

  /** The polynomial through some points, by power: Newton's divided differences, multiplied out. */
  static double[] interpolate(double[] nodes, double[] values) {
    double[] c = values.clone();
    for (int order = 1; order < c.length; order++) {
      for (int i = c.length - 1; i >= order; i--) {
        c[i] = (c[i] - c[i - 1]) / (nodes[i] - nodes[i - order]);
      }
    }
    for (int order = c.length - 2; order >= 0; order--) {
      for (int i = order; i < c.length - 1; i++) {
        c[i] -= nodes[order] * c[i + 1];
      }
    }
    return c;
  }
}
