package org.potentia.solver;

/** Ranks actions at a discount between 0 and 1, refining the values until all calls are decided. */
public final class DiscountedRanker implements Ranker {
  /** Values this close to exact decide most calls. The rest take closer ones, step by step. */
  private static final double FIRST_TOLERANCE = 1e-6;

  private static final double STEP = 4;
  private static final double LAST_TOLERANCE = Problem.TIE / 8;

  private final Batch batch;
  private final Problem problem;
  private final Lookahead lookahead;

  public DiscountedRanker(Batch batch) {
    this.batch = batch;
    this.problem = batch.problem;
    this.lookahead = new Lookahead(problem.structure(), batch.values);
  }

  @Override
  public void rank(int lanes, long[] sure, long[] possible) {
    double tolerance = FIRST_TOLERANCE;
    boolean decided =
        lookahead.rankAll(batch.values, doubtAt(lanes, tolerance), lanes, sure, possible);
    while (!decided && tolerance > LAST_TOLERANCE * problem.divisor()) {
      tolerance /= STEP;
      decided = lookahead.rankAgain(batch.values, doubtAt(lanes, tolerance), lanes, sure, possible);
    }
  }

  /**
   * Refines the values to a tolerance and finds each state's best next value. Returns a bound on
   * the error of how far an action is behind that.
   */
  private double doubtAt(int lanes, double tolerance) {
    batch.refine(lanes, tolerance);
    if (problem.dividesByGamma()) {
      lookahead.inferBest(batch.values, batch.rewards, problem.gamma());
    } else {
      lookahead.findBest(batch.values);
    }
    return (batch.valueBound() + lookahead.rounding()) * (1 + 1 / problem.divisor());
  }
}
