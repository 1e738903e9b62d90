package org.potentia.solver;

import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Certifier;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.model.Mdp;

/**
 * A solver that takes one reward function at a time: the simplest kind to plug in. It need prove
 * nothing. The engine bounds the error of each answer from its Bellman residual, and reports that
 * bound even if it misses the tolerance.
 */
public interface SampleSolver extends Solver {
  /** Makes what one thread needs, for a discount below 1. */
  Worker newWorker(Mdp mdp, double gamma);

  /** Solves one reward function after another. An answer must not depend on earlier ones. */
  interface Worker {
    /**
     * Finds the normalised optimal values (1-γ)V.
     *
     * @param rewards one for each state, in [0, 1]
     * @param residual the most by which a Bellman backup may move any value of the answer
     * @param values to be filled
     * @return the sweeps or iterations taken, for benchmarks
     */
    int solve(double[] rewards, double residual, double[] values);
  }

  @Override
  default Plan plan(Problem problem) {
    var inDoubles =
        new Problem(
            problem.structure(),
            problem.gamma(),
            problem.tolerance(),
            false,
            problem.ranked(),
            problem.averageOptimal());
    LaneType type = inDoubles.fastestType(Certifier.roundings(problem));
    return new Plan(
        name(),
        problem,
        type,
        1,
        plan ->
            new Batch(plan) {
              private final Certifier certifier = new Certifier(SampleSolver.this, this);

              @Override
              public double findValues(int lanes, double tolerance) {
                return certifier.findValues(lanes, tolerance);
              }
            });
  }
}
