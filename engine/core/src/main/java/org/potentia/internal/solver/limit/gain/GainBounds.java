package org.potentia.internal.solver.limit.gain;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * By lane, the best bounds so far on a number in [0, 1], and a guess between them. NaN narrows
 * nothing. A set of lanes is a bit for each.
 */
final class GainBounds {
  private final double[] lows;
  private final double[] highs;
  private final boolean[] nearHigh;
  private int lanes;

  GainBounds(int width) {
    lows = new double[width];
    highs = new double[width];
    nearHigh = new boolean[width];
  }

  static long lanesWhere(int lanes, IntPredicate test) {
    long found = 0;
    for (int lane = 0; lane < lanes; lane++) {
      found |= test.test(lane) ? 1L << lane : 0;
    }
    return found;
  }

  /** Resets the bounds, of which only the first so many matter. */
  void reset(int lanes) {
    this.lanes = lanes;
    Arrays.fill(lows, 0);
    Arrays.fill(highs, 1);
    Arrays.fill(nearHigh, false);
  }

  void narrow(int lane, double low, double high) {
    if (low > lows[lane]) {
      lows[lane] = low;
      nearHigh[lane] = false;
    }
    if (high < highs[lane]) {
      highs[lane] = high;
    }
  }

  /** Takes a lower bound that was set slack on purpose, so that the upper is the better guess. */
  void confirmHigh(int lane, double low) {
    if (low > lows[lane]) {
      lows[lane] = low;
      nearHigh[lane] = true;
    }
  }

  double high(int lane) {
    return highs[lane];
  }

  double width(int lane) {
    return highs[lane] - lows[lane];
  }

  long widerThan(double width) {
    return lanesWhere(lanes, lane -> !(width(lane) <= width));
  }

  double estimate(int lane) {
    return nearHigh[lane] ? highs[lane] : (lows[lane] + highs[lane]) / 2;
  }

  /** A bound on the error of the {@link #estimate}. */
  double error(int lane) {
    return width(lane) / (nearHigh[lane] ? 1 : 2);
  }
}
