package org.potentia.internal.solver.evaluation;

import java.util.Optional;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;

/**
 * One thread's means to evaluate policies that hardly discount, as policy iteration at γ = 1 needs.
 * One elimination serves the lanes of a vector, since its table has room for every policy.
 */
public final class PolicyElimination {
  /** A model of more states is not worth making just to find that its factors are too large. */
  public static final int MOST_STATES = 1 << 16;

  /** The multiply-adds that an elimination may take for each of the model's transitions. */
  private static final long MOST_WORK = 128;

  /** The sweeps that take about as long as a round of policy iteration. */
  public final double sweeps;

  /** A bound on the error of the values, for rewards of one sign and at most 1 in size. */
  public final double rounding;

  private final EliminationKernel kernel;

  /** A workspace in doubles, unless elimination would fill too much. */
  public static Optional<PolicyElimination> of(Structure structure, LaneType type) {
    int size =
        IntStream.range(0, structure.mdp().stateCount())
            .map(state -> 1 + structure.successors().degree(state))
            .sum();
    return EliminationTable.of(structure, type, MOST_WORK * structure.mdp().transitionCount())
        .map(table -> new PolicyElimination(table, type, size));
  }

  private PolicyElimination(EliminationTable table, LaneType type, int size) {
    sweeps = 1.5 * (double) table.work / size;
    rounding = table.rounding(type);
    kernel = EliminationKernel.of(type, table, false);
  }

  /**
   * Finds the expected reward at a run's end, if it ends at a small rate: the solution of Px - x =
   * rate × (x - rewards). The arrays are by row, and may be the same.
   */
  public void evaluate(StochasticPolicy policy, double rate, LaneArray rewards, LaneArray values) {
    kernel.evaluate(policy, 1, rate, rewards, values);
  }
}
