package org.potentia.internal.solver.limit.series;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.potentia.internal.solver.policy.Chain;

/**
 * Values relative to a metastable state: one that a policy returns to for ages before it is
 * absorbed, as when a slippery agent keeps away from the terminal cells. The bias there may be
 * 1e40, while actions differ by 1.
 *
 * <p>With that state w pinned too, let u be the solution of x = b + Px, and q the chance of being
 * absorbed before reaching w. Then x - x(w) = u - q x(w), where x(w) = (b + Pu)(w) / (Pq)(w). Near
 * w, no term of that difference is large.
 */
final class Metastability {
  /** Chances of escape below this may have lost digits to underflow. */
  private static final double LEAST_ESCAPE = 1e-250;

  private final Chain chain;
  private final double[] right;
  private final double[] absorbed;
  private int reference;
  private double escape;

  Metastability(Chain chain, int states) {
    this.chain = chain;
    right = new double[states];
    absorbed = right.clone();
  }

  /**
   * Turns to the state that the chain has put last. Returns whether doubles can hold the chances.
   */
  boolean follow(IntList absorbing, int reference) {
    this.reference = reference;
    Arrays.fill(right, 0);
    absorbing.forEach(state -> right[state] = 1);
    chain.solvePinningLast(right, absorbed);
    escape = chain.moves.times(reference, absorbed);
    return escape > LEAST_ESCAPE;
  }

  /**
   * Writes x - x(w), where x is b at the absorbing states, and returns x(w).
   *
   * @param sign -1; or 1, to find the sizes from those of b
   */
  double solve(double[] b, int sign, double[] x) {
    System.arraycopy(b, 0, right, 0, b.length);
    right[reference] = 0;
    chain.solvePinningLast(right, x);
    double atReference = (b[reference] + chain.moves.times(reference, x)) / escape;
    for (int state = 0; state < x.length; state++) {
      x[state] += sign * absorbed[state] * atReference;
    }
    return atReference;
  }
}
