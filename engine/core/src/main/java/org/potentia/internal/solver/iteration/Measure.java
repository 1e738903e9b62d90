package org.potentia.internal.solver.iteration;

/** What a sweep must put in the {@link Residuals}. It may spoil the rest of them. */
enum Measure {
  /** The sweep is in place, with no drift and no value below 0. */
  NOTHING,

  /** Likewise, but it gives the rise and the fall. */
  CHANGES,

  /** Any sweep, which gives every row of the residuals. */
  EVERYTHING
}
