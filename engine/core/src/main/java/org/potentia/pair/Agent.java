package org.potentia.pair;

/** One of the two agents. */
public enum Agent {
  /** The human, who plans against A's seed policy. */
  H,
  /** The AI, who plans against H. */
  A
}
