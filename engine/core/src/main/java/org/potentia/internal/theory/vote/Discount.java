package org.potentia.internal.theory.vote;

import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.BadInputException;

/** Reads a discount as a fraction. */
final class Discount {
  private Discount() {}

  static BigFraction exact(double gamma) {
    if (!(gamma >= 0 && gamma <= 1)) {
      throw new BadInputException("gamma must lie in [0, 1], but is " + gamma);
    }
    return Rationals.discount(gamma);
  }
}
