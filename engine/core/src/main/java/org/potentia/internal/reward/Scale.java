package org.potentia.internal.reward;

/** The map x → offset + factor × x. */
public record Scale(double offset, double factor) {
  public static final Scale IDENTITY = new Scale(0, 1);

  /**
   * From units in an inner range to those in one that holds it. Rounding never takes them past 1.
   */
  public static Scale of(double innerLow, double innerRange, double low, double range) {
    if (range == 0) {
      return new Scale(0, 0);
    }
    double offset = (innerLow - low) / range;
    return new Scale(offset, Math.min(innerRange / range, 1 - offset));
  }

  public double apply(double unit) {
    return offset + factor * unit;
  }

  /** Maps a range of numbers in place. */
  public void apply(double[] units, int from, int to) {
    if (offset != 0 || factor != 1) {
      for (int i = from; i < to; i++) {
        units[i] = apply(units[i]);
      }
    }
  }
}
