package org.potentia.internal.solver.iteration;

import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.graph.RowTable;

/**
 * The Bellman operator of a model at one discount: weights for the stencils of its {@link
 * RowTable}, and the lanes' type. A choice's value is
 *
 * <pre>  f × (r - drift/(1-γ) + Σ w × W(target)),   w = γP/(1-γ),   f = (1-γ)/(1 - γP(s|s,a))</pre>
 *
 * <p>The factor f solves for the self-loop, so that right after a backup the state's residual is
 * the drift, up to rounding. The last weight is 1/(1-γ).
 */
final class BellmanOperator {
  final double gamma;
  final LaneType type;
  final int width;
  final SparseKernel kernel;

  private final RowTable table;

  /** The most terms in a choice's sum. */
  private int terms;

  /** The most that a choice's partial sums of probabilities add up to. */
  private double partialSums;

  BellmanOperator(Problem problem) {
    table = problem.structure().rowTable();
    measureSums();
    gamma = problem.gamma();
    double share = 1 - gamma;
    // Residuals.roundingError at convergence.
    type = problem.fastestType(each -> error(each, 1, share) / share + 4 * each.roundoff());
    width = Shapes.of(problem.structure()).parts * type.lanes();
    kernel = SparseKernel.of(type, table, weights());
  }

  /** The same model's operator at a lower discount, for the same lanes. */
  BellmanOperator(BellmanOperator other, double gamma) {
    this.gamma = gamma;
    type = other.type;
    width = other.width;
    table = other.table;
    measureSums();
    kernel = SparseKernel.of(type, table, weights());
  }

  private double[] weights() {
    double share = 1 - gamma;
    double[] weights = new double[table.weights.length + 1];
    for (int at = 0; at < table.weights.length; at++) {
      double probability = table.weights[at];
      // The denominator is written so that nothing cancels.
      weights[at] =
          table.codes[at] >= 0
              ? gamma * probability / share
              : share / (share + gamma * probability);
    }
    weights[table.weights.length] = 1 / share;
    return weights;
  }

  /**
   * About the nanoseconds that a sweep takes for each sample, like {@link PolicyIteration#cost}.
   */
  double sweepCost() {
    // Rows of two vectors are those that share no weights, or are too few to make runs.
    return table.entries.length * (width == type.lanes() ? 0.25 : 0.6) / type.lanes();
  }

  /**
   * A bound on a backup's error.
   *
   * @param values at least the absolute value of any W
   * @param income at least 1-γ plus the drift's absolute value
   */
  double error(double values, double income) {
    return error(type, values, income);
  }

  private double error(LaneType lanes, double values, double income) {
    // In the lanes, each multiply-add rounds a partial sum, which holds the income and the values'
    // share so far. The weights, the factor and its product add 3 for the whole, and the drift's
    // weight, product and difference 3 for the income. The 1% covers products of errors.
    double rounded = (partialSums + 3) * values + (terms + 5) * income;
    // In doubles: 1 for each probability, as they sum to 1 only up to rounding, 1 for taking the
    // shared part from it, 3 for a weight and 4 for the factor. A probability that the table moved
    // is taken from the self-loop, and so meets two values.
    double prepared = (terms + 8) * 0x1p-53 + 2 * table.slack;
    return 1.01 * rounded * lanes.roundoff() + prepared * (values + income);
  }

  private void measureSums() {
    for (int stencil = 0; stencil < table.stencils(); stencil++) {
      int sharedTerms = 0;
      double sharedMass = 0;
      double sharedSums = 0;
      int count = 0;
      double mass = 0;
      double sums = 0;
      for (int at = table.firstCode[stencil]; at < table.firstCode[stencil + 1]; at++) {
        if (table.codes[at] >= 0) {
          count++;
          mass += table.weights[at];
          sums += mass;
        } else if (table.codes[at] == RowTable.END_OF_SHARED) {
          sharedTerms = count;
          sharedMass = mass;
          sharedSums = sums;
        } else {
          terms = Math.max(terms, count);
          partialSums = Math.max(partialSums, sums);
          count = sharedTerms;
          mass = sharedMass;
          sums = sharedSums;
        }
      }
    }
  }
}
