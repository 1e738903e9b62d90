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

  static final int ROWS = 5;

  final LaneArray rows;

  private boolean shifts = true;
  private double knownSize;

  // As last assessed.
  private double gamma;
  private double stoppingError = Double.NaN;
  private double roundingError = Double.NaN;

  Residuals(LaneType type, int width) {
    rows = new LaneArray(type, ROWS, width);
  }

  /** Has the errors be those of values that are swept without drift, and never shifted. */
  void forgoShift() {
    shifts = false;
  }

  /**
   * Has the values' size be taken as known, for sweeps that measure only {@link Measure#CHANGES}.
   */
  void assumeSize(double size) {
    knownSize = size;
  }

  /** Before a measured sweep. */
  void clearChanges() {
    clearChanges(rows);
  }

  static void clearChanges(LaneArray rows) {
    long rowBytes = rows.type().address(rows.vectorsPerRow());
    rows.memory().asSlice(RISE * rowBytes).fill((byte) 0);
  }

  /**
   * After a red-black sweep of a bipartite graph, without drift, that measured only the second
   * colour. An error then takes two steps, each discounted, to come back to that colour, so the
   * values are as close as after an ordinary sweep whose changes are 1 + γ times smaller.
   */
  void noteSecondColour(double gamma) {
    // Rounded up past four roundings: the sum, the quotient, the product and the store.
    double factor = (1 + 4 * rows.type().roundoff()) / (1 + gamma);
    for (int lane = 0; lane < rows.width(); lane++) {
      rows.set(RISE, lane, factor * rows.get(RISE, lane));
      rows.set(FALL, lane, factor * rows.get(FALL, lane));
    }
  }

  /**
   * Finds the errors after a measured sweep of this operator.
   *
   * <p>A backup meets values of at most SIZE + change. A second change covers the rounding of the
   * changes themselves, and both are doubled for {@link #noteSecondColour}. An error ε in each
   * backup moves the residual by ε, and so the bounds by ε/(1-γ). The shift is at most size + 1 and
   * its result at most 1, and each is rounded once.
   */
  void assess(BellmanOperator operator) {
    double span = 0;
    double size = 0;
    double drift = 0;
    for (int lane = 0; lane < rows.width(); lane++) {
      double nanIfBroken = 0 * rows.get(TOTAL, lane);
      double rise = rows.get(RISE, lane);
      double fall = rows.get(FALL, lane);
      span = Math.max(span, (shifts ? rise + fall : 2 * Math.max(rise, fall)) + nanIfBroken);
      size = Math.max(size, (knownSize > 0 ? knownSize : rows.get(SIZE, lane)) + 4 * (rise + fall));
      drift = Math.max(drift, Math.abs(rows.get(DRIFT, lane)));
    }
    gamma = operator.gamma;
    double income = 1 - gamma + drift;
    stoppingError = gamma * span / 2 / (1 - gamma);
    roundingError =
        operator.error(size, income) / (1 - gamma) + (size + income + 2) * rows.type().roundoff();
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
    return stoppingError;
  }

  /**
   * Whether rounding errors that circle a cycle of states could be all that the sweep changed. The
   * factor only steers the search; no bound rests on it.
   */
  boolean isNearRounding() {
    return stoppingError() < 32 * roundingError();
  }

  /** The largest error of any lane's values from rounding, in the sweep and in the shift. */
  double roundingError() {
    return roundingError;
  }
}
