package org.potentia.solver.limit;

import java.util.Arrays;

/**
 * Tells when a linear recurrence on the states has shown all that it will: when it comes back to an
 * earlier vector (Brent, 1980), or after as many steps as there are states (Cayley-Hamilton).
 */
final class Repeats {
  private final double[] kept;

  Repeats(int states) {
    kept = new double[states];
  }

  /** Takes each vector in turn, counted from 0, and returns whether it is of no more use. */
  boolean isSpent(double[] vector, int step) {
    if (step >= kept.length || (step > 0 && Arrays.equals(vector, kept))) {
      return true;
    }
    if (Integer.bitCount(step) <= 1) {
      System.arraycopy(vector, 0, kept, 0, kept.length);
    }
    return false;
  }
}
