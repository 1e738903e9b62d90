package org.potentia.internal.solver.limit.gain;

import java.util.Arrays;
import java.util.Optional;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.PolicyElimination;
import org.potentia.internal.solver.evaluation.StochasticPolicy;

/** Takes steps of policy iteration on a {@link Quotient}, in all lanes of some values. */
final class QuotientPolicies {
  /** Runs end early at this rate, which bounds their length, and so what underflow can lose. */
  private static final double LEAK = 0x1p-800;

  /** The sweeps that take about as long as a step. */
  final double sweeps;

  /** How far above the optimal values a step may leave them. */
  final double error;

  private final Quotient quotient;
  private final Structure structure;
  private final LaneArray values;
  private final PolicyElimination elimination;

  /** One for each vector of a row. The arrays are one vector wide. */
  private final StochasticPolicy[] policies;

  private final LaneArray earned;
  private final LaneArray next;

  /** A workspace, unless elimination would fill too much. */
  static Optional<QuotientPolicies> of(Quotient quotient, LaneArray values) {
    if (quotient.rows > PolicyElimination.MOST_STATES) {
      return Optional.empty();
    }
    return PolicyElimination.of(quotient.structure(), quotient.type)
        .map(elimination -> new QuotientPolicies(quotient, values, elimination));
  }

  private QuotientPolicies(Quotient quotient, LaneArray values, PolicyElimination elimination) {
    this.quotient = quotient;
    this.values = values;
    structure = quotient.structure();
    this.elimination = elimination;
    sweeps = elimination.sweeps;
    error = elimination.rounding + quotient.perturbation;
    policies = new StochasticPolicy[values.vectorsPerRow()];
    Arrays.setAll(policies, _ -> StochasticPolicy.blank(structure, quotient.type));
    earned = new LaneArray(quotient.type, values.rows(), quotient.type.lanes());
    next = earned.blank();
  }

  void reset() {
    Arrays.stream(policies).forEach(StochasticPolicy::clear);
  }

  /** Raises the first lanes' values to what their greedy policies earn. */
  void step(int lanes) {
    for (int part = 0; part * earned.width() < lanes; part++) {
      earned.copyPart(values, part, 0);
      policies[part].improve(structure, earned, next);
      quotient.clear(earned);
      elimination.evaluate(policies[part], LEAK, earned, earned);
      quotient.kernel.raise(quotient.order(0), earned, values, part);
    }
  }
}
