package org.potentia.theory.option;

import org.jspecify.annotations.Nullable;

/** Whether an outcome strictly beats all the others for some reward and discount. */
public enum Domination {
  NON_DOMINATED,
  DOMINATED,
  /**
   * Dominated at each discount tried, with no proof for the rest. This happens only where beliefs
   * share states, since only there does the answer depend on the discount.
   */
  UNDECIDED;

  /** For the column {@code non_dominated}: empty if undecided. */
  public @Nullable Boolean asCell() {
    return this == UNDECIDED ? null : this == NON_DOMINATED;
  }
}
