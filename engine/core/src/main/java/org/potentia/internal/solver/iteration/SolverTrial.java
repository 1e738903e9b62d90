package org.potentia.internal.solver.iteration;

import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.ToleranceException;

/**
 * Chooses by a trial run between {@link Accelerated} value iteration and either relative value
 * iteration or propagation. Either can take many times the other's time, and a model's graph says
 * little about which. So they solve one fixed batch of rewards, and the sweeps are counted, not
 * timed, so that the choice repeats.
 */
public final class SolverTrial {
  /** Relative iteration that takes no more than this needs no rival. */
  private static final int FEW_SWEEPS = 16;

  /** What propagation's sweep there and back costs, with its walks, in Gauss-Seidel sweeps. */
  private static final int SWEEPS_PER_TURN = 2;

  private SolverTrial() {}

  /** The faster plan, for a stochastic model and γ below 1. */
  public static Plan better(Problem problem) {
    return mayMixFast(problem) ? againstRelative(problem) : new Accelerated().plan(problem);
  }

  /** The faster of this plan, which is exact, and iteration, which stops at the tolerance. */
  public static Plan againstPropagation(Plan propagation) {
    Problem problem = propagation.problem();
    Plan accelerated;
    try {
      accelerated = new Accelerated().plan(problem);
    } catch (ToleranceException _) {
      return propagation;
    }
    Batch exact = filled(propagation);
    exact.solve(propagation.width());
    double budget = SWEEPS_PER_TURN * exact.sweeps();
    ValueIteration rival = started(accelerated);
    return rival.settles(problem.valueTolerance(accelerated.type()), budget)
            && rival.sweeps() < budget
        ? accelerated
        : propagation;
  }

  private static Plan againstRelative(Problem problem) {
    Plan relative = new Relative().plan(problem);
    ValueIteration first = started(relative);
    double tolerance = problem.valueTolerance(relative.type());
    if (first.settles(tolerance, FEW_SWEEPS)) {
      return relative;
    }
    Plan accelerated = new Accelerated().plan(problem);
    ValueIteration second = started(accelerated);
    // They advance by turns, so the trial costs about twice the winner's batch.
    while (second.sweeps() < second.maxSweeps()) {
      if (second.settles(tolerance, first.sweeps() - second.sweeps())) {
        break;
      }
      if (first.settles(tolerance, FEW_SWEEPS)) {
        return relative;
      }
    }
    return accelerated;
  }

  private static boolean mayMixFast(Problem problem) {
    int states = problem.mdp().stateCount();
    return problem.structure().layout().diameter <= 2 * StrictMath.log(states) + 2;
  }

  private static ValueIteration started(Plan plan) {
    var batch = (ValueIteration) filled(plan);
    batch.restart();
    return batch;
  }

  private static Batch filled(Plan plan) {
    Batch batch = plan.newBatch();
    var random = new SplitMix64(0L);
    LaneArray rewards = batch.rewards();
    for (int row = 0; row < rewards.rows(); row++) {
      for (int lane = 0; lane < rewards.width(); lane++) {
        rewards.set(row, lane, random.nextDouble());
      }
    }
    return batch;
  }
}
