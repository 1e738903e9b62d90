package org.potentia.internal.solver;

import org.potentia.model.BadInputException;

/** A tolerance that rounding keeps a solver from proving. */
public final class ToleranceException extends BadInputException {
  private final double least;

  ToleranceException(String message, double least) {
    super(message);
    this.least = least;
  }

  /** The least {@link Problem#tolerance} that the solver can prove. */
  public double least() {
    return least;
  }
}
