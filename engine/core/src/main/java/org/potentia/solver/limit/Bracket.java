package org.potentia.solver.limit;

/** The best bounds so far on a number in [0, 1], and a guess between them. NaN narrows nothing. */
final class Bracket {
  private double low;
  private double high;
  private boolean nearHigh;

  void reset() {
    low = 0;
    high = 1;
    nearHigh = false;
  }

  void narrow(double newLow, double newHigh) {
    if (newLow > low) {
      low = newLow;
      nearHigh = false;
    }
    if (newHigh < high) {
      high = newHigh;
    }
  }

  /** Takes a lower bound that was set slack on purpose, so that the upper is the better guess. */
  void confirmHigh(double newLow) {
    if (newLow > low) {
      low = newLow;
      nearHigh = true;
    }
  }

  double high() {
    return high;
  }

  double width() {
    return high - low;
  }

  double estimate() {
    return nearHigh ? high : (low + high) / 2;
  }

  double error() {
    return nearHigh ? width() : width() / 2;
  }
}
