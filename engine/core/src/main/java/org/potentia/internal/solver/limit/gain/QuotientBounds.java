package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.solver.limit.gain.QuotientKernel.EXCESS;
import static org.potentia.internal.solver.limit.gain.QuotientKernel.HEIGHT;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;

/**
 * Proves how far above some values a {@link Quotient}'s optimal ones can be. Value iteration from
 * above need not converge in any useful time, because a slippery agent can put off its end for
 * ages. So an upper bound is guessed and then checked, as in optimistic value iteration (Hartmanns
 * and Kaminski, 2020).
 *
 * <p>Where it can put off its end, the values form a <em>plateau</em>. Their tiny differences there
 * are the last thing that an iteration gets right, but a guess that is exactly level needs none.
 */
final class QuotientBounds {
  /** The rows that are looked at to find a plateau, and how many of them make one. */
  private static final int PROBES = 32;

  private static final int LEAST_PLATEAU = 4;

  /** The guess is at most this share of the tolerance above the values. */
  private static final double LIFT = 0.95;

  /** Shares of the tolerance: a plateau's width, and its lift in successive checks. */
  private static final double WIDTH = 0.25;

  private static final double[] PLATEAU_LIFTS = {0.57, 0.45, 0.68};

  /** By lane, the least proven distance. */
  final double[] gaps;

  private final Quotient quotient;
  private final LaneArray values;
  private final LaneArray upper;
  private final LaneArray plateau;
  private final LaneArray results;
  private final double[] probes;
  private int checks;

  QuotientBounds(Quotient quotient, LaneArray values) {
    this.quotient = quotient;
    this.values = values;
    upper = values.blank();
    plateau = new LaneArray(values.type(), 1, values.width());
    results = new LaneArray(values.type(), QuotientKernel.RESULTS, values.width());
    gaps = new double[values.width()];
    probes = new double[Math.min(PROBES, quotient.order(0).length)];
  }

  /** Starts on new values, of which only the first so many lanes matter. */
  void reset(int lanes) {
    checks = 0;
    Arrays.setAll(gaps, lane -> lane < lanes ? Double.POSITIVE_INFINITY : 0);
  }

  double widest() {
    double widest = 0;
    for (double gap : gaps) {
      widest = Math.max(widest, gap);
    }
    return widest;
  }

  /** Tries to bring the gaps within the tolerance, in at most so many sweeps. Returns those. */
  int check(double tolerance, boolean levelled, int most) {
    double lift = PLATEAU_LIFTS[checks++ % PLATEAU_LIFTS.length] * tolerance;
    for (int lane = 0; lane < gaps.length; lane++) {
      plateau.set(0, lane, levelled ? findPlateau(lane, WIDTH * tolerance) + lift : 0);
    }
    upper.copyFrom(values);
    quotient.kernel.lift(quotient.order(0), values, plateau, LIFT * tolerance, upper);
    for (int turn = 0; turn < most; turn++) {
      quotient.kernel.descend(quotient.order(turn), values, upper, results);
      boolean hopeful = false;
      for (int lane = 0; lane < gaps.length; lane++) {
        double height = results.get(HEIGHT, lane);
        if (results.get(EXCESS, lane) <= 0) {
          gaps[lane] = Math.min(gaps[lane], height);
        }
        hopeful |= gaps[lane] > tolerance && height <= tolerance;
      }
      if (!hopeful) {
        return turn + 1;
      }
    }
    return most;
  }

  /** The top of the range of this width that holds the most values, or 0 if none holds many. */
  private double findPlateau(int lane, double width) {
    int[] rows = quotient.order(0);
    Arrays.setAll(
        probes, i -> values.get(rows[(int) ((i + 0.5) * rows.length / probes.length)], lane));
    Arrays.sort(probes);
    double top = 0;
    for (int high = 0, low = 0, most = LEAST_PLATEAU; high < probes.length; high++) {
      while (probes[low] < probes[high] - width) {
        low++;
      }
      if (high - low + 1 >= most) {
        most = high - low + 1;
        top = probes[high];
      }
    }
    return top;
  }
}
