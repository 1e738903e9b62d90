package org.potentia.theory.proof;

/** The steps that one theorem's searches may take. It counts no time, so verdicts repeat. */
final class Budget {
  /** Unwinds a search that has run out of steps. */
  static final class Exhausted extends Exception {}

  private final long steps;
  private long spent;

  Budget(long steps) {
    this.steps = steps;
  }

  long steps() {
    return steps;
  }

  void spend(long more) throws Exhausted {
    spent += more;
    if (spent > steps) {
      throw new Exhausted();
    }
  }
}
