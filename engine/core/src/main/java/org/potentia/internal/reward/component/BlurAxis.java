package org.potentia.internal.reward.component;

/**
 * The weight of each nearby knot at each position along one axis of a {@link SmoothField}. Their
 * squares sum to 1. The knots' spacing grows with the length, so a cell costs the same at any.
 */
final class BlurAxis {
  /** The number of taps is a multiple of this. */
  static final int STRIDE = 4;

  /** In lengths. With eight taps, it keeps correlations within 1e-3 of the formula. */
  private static final double SPACING = 0.7;

  private static final int TAPS = 8;

  /** The different knots. Round a circle, knot k is the same as knot k + {@code knots}. */
  final int knots;

  /** The knots that taps reach, with those repeats. */
  final int reach;

  final int taps;
  final int[] firstKnot;

  /** By position and tap. */
  final double[] weights;

  BlurAxis(int size, double length, boolean wraps) {
    int spanned = (int) Math.ceil(size / (SPACING * length));
    double spacing = wraps ? (double) size / spanned : SPACING * length;
    // Going round a short circle, the taps must still reach as far.
    double wanted = wraps && spanned > 1 ? TAPS * SPACING * length / spacing : TAPS;
    taps = STRIDE * (int) Math.ceil(wanted / STRIDE);
    reach = spanned + taps;
    knots = wraps ? spanned : reach;
    firstKnot = new int[size];
    weights = new double[size * taps];
    for (int position = 0; position < size; position++) {
      firstKnot[position] = (int) (position / spacing);
      for (int tap = 0; tap < taps; tap++) {
        double distance =
            ((firstKnot[position] + tap + 1 - taps / 2) * spacing - position) / length;
        weights[position * taps + tap % knots] += StrictMath.exp(-distance * distance);
      }
      normalise(position * taps);
    }
  }

  private void normalise(int first) {
    double squares = 0;
    for (int i = first; i < first + taps; i++) {
      squares += weights[i] * weights[i];
    }
    for (int i = first; i < first + taps; i++) {
      weights[i] /= Math.sqrt(squares);
    }
  }
}
