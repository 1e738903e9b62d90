package org.potentia.internal.model;

import java.math.BigDecimal;
import java.math.MathContext;
import org.potentia.model.BadInputException;

/** What counts as a probability distribution. Callers put the place before a fault's message. */
public final class Probabilities {
  /** How far from 1 a sum may be. The excess admits 0.9999 itself, which is not a double. */
  private static final double TOLERANCE = 1e-4 + 1e-12;

  /** A sum this near 1 is left alone, so that a model written and read again is the same. */
  private static final double ROUNDING = 0x1p-51;

  private Probabilities() {}

  /** Whether the number could be an entry of a distribution. False for NaN. */
  public static boolean isValid(double probability) {
    return probability >= 0 && probability <= 1 + TOLERANCE;
  }

  /** The fault of a number that is not {@linkplain #isValid valid}. */
  public static BadInputException invalid(double probability) {
    return new BadInputException(
        "the probability " + probability + " is impossible; give a number from 0 to 1");
  }

  /**
   * Rescales a range of valid entries to sum to 1.
   *
   * @throws BadInputException unless their sum is within 1e-4 of 1
   */
  public static void normalise(double[] probabilities, int from, int to) {
    double sum = sum(probabilities, from, to);
    if (!(Math.abs(sum - 1) <= TOLERANCE)) {
      throw new BadInputException(
          "the probabilities sum to "
              + new BigDecimal(sum, new MathContext(9)).stripTrailingZeros().toPlainString()
              + "; make them sum to 1, within 0.0001");
    }
    if (Math.abs(sum - 1) > ROUNDING || to - from == 1) {
      for (int i = from; i < to; i++) {
        probabilities[i] /= sum;
      }
    }
  }

  /**
   * Rescales any numbers to sum to 1.
   *
   * @throws BadInputException unless each is valid and their sum is within 1e-4 of 1
   */
  public static void checkAndNormalise(double[] probabilities) {
    for (double probability : probabilities) {
      if (!isValid(probability)) {
        throw invalid(probability);
      }
    }
    normalise(probabilities, 0, probabilities.length);
  }

  /** Kahan's compensated sum, whose error does not grow with the number of terms. */
  private static double sum(double[] terms, int from, int to) {
    double sum = 0;
    double excess = 0;
    for (int i = from; i < to; i++) {
      double term = terms[i] - excess;
      double next = sum + term;
      excess = (next - sum) - term;
      sum = next;
    }
    return sum;
  }
}
