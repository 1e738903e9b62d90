package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * Bounds on the Bellman residual after a sweep, lane by lane, and the error bounds that follow.
 *
 * <p>A backup leaves its state's residual equal to the drift, which is 0 except in {@link
 * Relative}. Later backups in the sweep move that by γ times an average of their changes. So every
 * residual ends in [drift - γ × fall, drift + γ × rise], and MacQueen's bounds are γ (rise + fall)
 * / (1-γ) apart.
 */
final class Residuals {
  /** An input: what the sweep subtracts from every backup. */
  static final int DRIFT = 0;

  /** At least 0, and at least the greatest increase of a value. */
  static final int RISE = 1;

  /** Likewise for decreases. */
  static final int FALL = 2;

  /** The sum of the changes. It is NaN if any value is. */
  static final int TOTAL = 3;

  /** At least the greatest absolute value. */
  static final int SIZE = 4;

  final LaneArray rows;
  private final double gamma;
  private final double backupError;

  /** For backups with this {@link BellmanOperator#error}. */
  Residuals(LaneType type, int width, double gamma, double backupError) {
    this.rows = new LaneArray(type, SIZE + 1, width);
    this.gamma = gamma;
    this.backupError = backupError;
  }

  /**
   * After a {@link RedBlackSweep} that measured only the second colour. An error then takes two
   * steps, each discounted, to come back to that colour, so the values are as close as after an
   * ordinary sweep whose changes are 1 + γ times smaller. The rise and fall must be equal.
   */
  void noteSecondColour() {
    for (int lane = 0; lane < rows.width(); lane++) {
      // Rounded up past four roundings: the sum, the quotient, the product and the store.
      double change = rows.get(RISE, lane) / (1 + gamma) * (1 + 4 * rows.type().roundoff());
      rows.set(RISE, lane, change);
      rows.set(FALL, lane, change);
    }
  }

  /** What to add to the lane's values to put them midway between MacQueen's bounds. */
  double shift(int lane) {
    double middle = gamma * (rows.get(RISE, lane) - rows.get(FALL, lane)) / 2;
    return (rows.get(DRIFT, lane) + middle) / (1 - gamma);
  }

  /**
   * After the values have moved by their {@link #shift}: the drift under which they move as before.
   */
  void noteShift() {
    for (int lane = 0; lane < rows.width(); lane++) {
      double drift = rows.get(DRIFT, lane);
      rows.set(DRIFT, lane, drift == 0 ? 0 : drift - (1 - gamma) * shift(lane));
    }
  }

  /** The largest error of any lane's values that more sweeps could remove, once shifted. */
  double stoppingError() {
    double span = 0;
    for (int lane = 0; lane < rows.width(); lane++) {
      double nanIfBroken = 0 * rows.get(TOTAL, lane);
      span = Math.max(span, rows.get(RISE, lane) + rows.get(FALL, lane) + nanIfBroken);
    }
    return gamma * span / 2 / (1 - gamma);
  }

  /**
   * Whether rounding errors that circle a cycle of states could be all that the sweep changed. The
   * factor only steers the search; no bound rests on it.
   */
  boolean isNearRounding() {
    return stoppingError() < 32 * roundingError();
  }

  /** Like {@link #stoppingError}, for values that were swept without drift and stay unshifted. */
  double unshiftedError() {
    double largest = 0;
    for (int lane = 0; lane < rows.width(); lane++) {
      largest = Math.max(largest, Math.abs(shift(lane)));
    }
    return stoppingError() + largest;
  }

  /**
   * The largest error of any lane's values from rounding, in the sweep and in the shift.
   *
   * <p>A backup meets values of at most SIZE + change, the drift, and a reward term of at most 1-γ.
   * A second change covers the rounding of the changes themselves. An error ε in each backup moves
   * the residual by ε, and so the bounds by ε/(1-γ). The shift is at most size + 1 and its result
   * at most 1, and each is rounded once.
   */
  double roundingError() {
    double size = 0;
    for (int lane = 0; lane < rows.width(); lane++) {
      double change = rows.get(RISE, lane) + rows.get(FALL, lane);
      double drift = Math.abs(rows.get(DRIFT, lane));
      size = Math.max(size, rows.get(SIZE, lane) + 2 * change + drift + (1 - gamma));
    }
    return backupError * size / (1 - gamma) + (size + 2) * rows.type().roundoff();
  }
}
