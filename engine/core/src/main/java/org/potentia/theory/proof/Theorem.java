package org.potentia.theory.proof;

/** The results whose premises can be checked, numbered as in the papers of Turner and others. */
public enum Theorem {
  MORE_OPTIONS("Proposition 6.6", "POWER, at every γ"),
  NEXT_POWER("Proposition 6.9", "next-state POWER, at every γ"),
  OPTIMALITY("Proposition 6.9", "optimality probability, at every γ"),
  MORE_RECURRENT("Proposition 6.12", "POWER at γ = 1"),
  AVERAGE_OPTIMALITY("Theorem 6.13", "probability of being average-optimal"),
  AVOIDANCE("Corollary 6.14", "probability of being average-optimal"),
  RETARGETING("Theorem A.13", "probability under any EU-determined rule");

  private final String title;
  private final String quantity;

  Theorem(String title, String quantity) {
    this.title = title;
    this.quantity = quantity;
  }

  /** Such as {@code Proposition 6.6}. Both parts of Proposition 6.9 have the same. */
  public String title() {
    return title;
  }

  /** 1 or 2 within Proposition 6.9, and otherwise 0. */
  public int part() {
    return this == NEXT_POWER ? 1 : this == OPTIMALITY ? 2 : 0;
  }

  /** What the first side has at least as much of, in most of every orbit. */
  public String quantity() {
    return quantity;
  }
}
