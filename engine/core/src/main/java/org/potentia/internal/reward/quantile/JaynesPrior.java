package org.potentia.internal.reward.quantile;

import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.Rewards;

/** The quantiles of {@link Rewards#jaynesPrior}, found through a guide table. */
final class JaynesPrior implements Quantiles {
  private static final int BINS = 99;
  private static final int GUIDE_BITS = 11;

  /** The probability below each bin, and then 1. */
  private final double[] below = new double[BINS + 1];

  /** The reciprocal of each bin's probability. */
  private final double[] stretch = new double[BINS];

  /** By a draw's top bits, the first bin that it can fall in. */
  private final byte[] guide = new byte[1 << GUIDE_BITS];

  JaynesPrior() {
    for (int bin = 0; bin < BINS; bin++) {
      double middle = (bin + 0.5) / BINS;
      below[bin + 1] = below[bin] + 1 / (middle * (1 - middle));
    }
    for (int bin = 1; bin <= BINS; bin++) {
      below[bin] /= below[BINS];
      stretch[bin - 1] = 1 / (below[bin] - below[bin - 1]);
    }
    for (int top = 1; top < guide.length; top++) {
      guide[top] = (byte) binFrom(guide[top - 1], (double) top / guide.length);
    }
  }

  @Override
  public void apply(int[] bits, int count, double[] units) {
    for (int i = 0; i < count; i++) {
      double u = RandomBits.toUnit(bits[i]);
      int bin = binFrom(guide[bits[i] >>> (Integer.SIZE - GUIDE_BITS)], u);
      units[i] = (bin + (u - below[bin]) * stretch[bin]) * (1.0 / BINS);
    }
  }

  private int binFrom(int first, double probability) {
    int bin = first;
    while (below[bin + 1] <= probability) {
      bin++;
    }
    return bin;
  }
}
