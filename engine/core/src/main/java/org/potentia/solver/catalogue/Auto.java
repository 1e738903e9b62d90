package org.potentia.solver.catalogue;

import java.util.List;
import java.util.Optional;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.iteration.Accelerated;
import org.potentia.internal.solver.iteration.Continuation;
import org.potentia.internal.solver.iteration.Relative;
import org.potentia.internal.solver.iteration.SolverTrial;
import org.potentia.internal.solver.iteration.Topological;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.internal.solver.propagation.Propagation;
import org.potentia.solver.Solver;

/** Chooses the variant that suits a model's structure and discount. */
final class Auto implements Solver {
  /** Below this discount, iterating to the tolerance can be faster than valuing long cycles. */
  private static final double TRIAL_GAMMA = 0.98;

  /** From this discount on, any of four solvers can be the fastest on any model. */
  private static final double RIVALS_GAMMA = 0.997;

  /** With no larger share of the states in one component, solving by components may pay. */
  private static final double RIVAL_SHARE = 0.9;

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Optional<String> whyUnsupported(Problem problem) {
    return Optional.empty();
  }

  @Override
  public Plan plan(Problem problem) {
    var propagation = new Propagation();
    if (propagation.whyUnsupported(problem).isEmpty()) {
      Plan plan = propagation.plan(problem);
      boolean rivalled =
          problem.gamma() < TRIAL_GAMMA
              && Propagation.hasLongCycles(problem)
              && !hasSmallComponents(problem);
      return rivalled ? SolverTrial.againstPropagation(plan) : plan;
    }
    if (problem.gamma() == 1) {
      return new LongRun().plan(problem);
    }
    boolean staged = hasSmallComponents(problem);
    Solver usual = staged ? new Topological() : new Accelerated();
    if (problem.gamma() >= RIVALS_GAMMA) {
      return SolverTrial.fastest(problem, List.of(new Relative(), new Continuation(), usual));
    }
    if (staged || !mayMixFast(problem)) {
      return usual.plan(problem);
    }
    return SolverTrial.fastest(
        problem,
        largestShare(problem) <= RIVAL_SHARE
            ? List.of(new Relative(), usual, new Topological())
            : List.of(new Relative(), usual));
  }

  private static boolean mayMixFast(Problem problem) {
    int states = problem.mdp().stateCount();
    return problem.structure().layout().diameter <= 2 * StrictMath.log(states) + 2;
  }

  private static boolean hasSmallComponents(Problem problem) {
    return largestShare(problem) <= 0.5;
  }

  private static double largestShare(Problem problem) {
    return (double) problem.structure().components().largest() / problem.mdp().stateCount();
  }
}
