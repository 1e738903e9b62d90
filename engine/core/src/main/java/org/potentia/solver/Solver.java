package org.potentia.solver;

import java.io.Serializable;
import java.util.Optional;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;

/**
 * A way to find optimal values. To add your own, implement {@link SampleSolver}. {@link #plan} and
 * {@link #whyUnsupported} are for the engine's own use.
 */
public interface Solver extends Serializable {
  /** The name that {@code --solver} takes and that results record. */
  String name();

  /** Why the solver does not apply to the problem; empty if it does. */
  default Optional<String> whyUnsupported(Problem problem) {
    return problem.gamma() < 1 ? Optional.empty() : Optional.of("it needs gamma < 1");
  }

  /**
   * Prepares for a problem to which the solver applies.
   *
   * @throws org.potentia.model.BadInputException if doubles cannot prove the tolerance
   */
  Plan plan(Problem problem);
}
