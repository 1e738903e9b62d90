package org.potentia.theory.option;

import org.potentia.model.BadInputException;

/** There is too much to enumerate. Thrown before the work starts. */
public final class PastLimitException extends BadInputException {
  private final String excess;

  public PastLimitException(String excess) {
    super(
        excess
            + ", which is past the limit for listing options; use 'estimate', which samples instead");
    this.excess = excess;
  }

  /** Which limit was passed, without the remedy. */
  public String excess() {
    return excess;
  }
}
