package org.potentia.solver.iteration;

import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.lanes.LaneArray;
import org.potentia.solver.Plan;
import org.potentia.solver.Problem;

/**
 * Chooses between {@link Relative} and {@link Accelerated}. Either can take fifty times the other's
 * sweeps, and a model's graph says little about which. So both solve one fixed batch of rewards,
 * and their sweeps are counted.
 */
public final class Trial {
  /** Relative iteration that takes no more than this needs no rival. */
  private static final int FEW_SWEEPS = 16;

  private Trial() {}

  /** The plan that takes fewer sweeps, for γ below 1. */
  public static Plan better(Problem problem) {
    if (!mayMixFast(problem)) {
      return new Accelerated().plan(problem);
    }
    Plan relative = new Relative().plan(problem);
    Sweeping first = started(relative);
    double tolerance = problem.valueTolerance(relative.type());
    if (first.settles(tolerance, FEW_SWEEPS)) {
      return relative;
    }
    Plan accelerated = new Accelerated().plan(problem);
    Sweeping second = started(accelerated);
    // They advance by turns, so the trial costs about twice the winner's batch.
    while (second.sweeps() < second.patience()) {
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
    return problem.structure().layout().diameter <= 2 * StrictMath.log(states) + 2
        && !problem.mdp().isDeterministic()
        && !SlipBackups.fits(problem.structure());
  }

  private static Sweeping started(Plan plan) {
    var batch = (Sweeping) plan.newBatch();
    var random = new SplitMix64(0L);
    LaneArray rewards = batch.rewards();
    for (int row = 0; row < rewards.rows(); row++) {
      for (int lane = 0; lane < rewards.width(); lane++) {
        rewards.set(row, lane, random.nextDouble());
      }
    }
    batch.restart();
    return batch;
  }
}
