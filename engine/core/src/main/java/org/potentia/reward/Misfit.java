package org.potentia.reward;

/** The most by which approximate quantiles differ from exact ones, and that next to their size. */
record Misfit(double absolute, double relative) {
  static final Misfit NONE = new Misfit(0, 0);

  static Misfit of(double error, double value) {
    return new Misfit(error, error == 0 ? 0 : error / Math.abs(value));
  }

  Misfit max(Misfit other) {
    return new Misfit(Math.max(absolute, other.absolute), Math.max(relative, other.relative));
  }
}
