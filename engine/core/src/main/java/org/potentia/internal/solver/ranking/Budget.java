package org.potentia.internal.solver.ranking;

import org.potentia.model.Mdp;

/** The work that an {@link ExactRanking} has left for a sample, and the bits that it works to. */
final class Budget {
  private static final int FIRST_ACCURACY = 96;

  /** A sample may take this many multiply-adds, a few seconds' worth, plus some by size. */
  private static final double WORK = 2e7;

  private static final double WORK_PER_TRANSITION = 100;

  /** An evaluation is begun only if the whole budget has room for this many. */
  private static final int FEWEST_EVALUATIONS = 24;

  int accuracy;

  private final double whole;
  private double left;

  /** Ends a ranking that would take too long. */
  static final class Spent extends RuntimeException {
    private static final long serialVersionUID = 1;

    Spent() {
      super(null, null, false, false);
    }
  }

  Budget(Mdp mdp) {
    whole = WORK + WORK_PER_TRANSITION * mdp.transitionCount();
  }

  void renew() {
    left = whole;
    accuracy = FIRST_ACCURACY;
  }

  void spend(double work) {
    left -= work;
    if (left < 0) {
      throw new Spent();
    }
  }

  void spendOnEvaluation(double work) {
    spend(FEWEST_EVALUATIONS * work > whole ? Double.POSITIVE_INFINITY : work);
  }

  boolean wasAmple() {
    return whole - left < whole / 8;
  }
}
