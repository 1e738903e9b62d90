package org.potentia.format;

import java.util.Locale;

/**
 * The order of the axes in an array of transitions. In a matrix with a row for each state and
 * action, the first two axes are merged, as by NumPy's {@code reshape}.
 */
public enum Axes {
  /** P[action, state, next state], as in pymdptoolbox. */
  ASS,
  /** P[state, action, next state], as in QuantEcon. */
  SAS,
  /** P[state, next state, action]. */
  SSA;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
