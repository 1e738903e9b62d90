package org.potentia.internal.solver.iteration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.ToleranceException;
import org.potentia.internal.solver.policy.PolicyIteration;
import org.potentia.solver.Solver;

/**
 * Chooses among solvers by a trial run. One can take many times another's time, and a model's graph
 * says little about which. So they solve one fixed batch of rewards, and their work is counted, not
 * timed, so that the choice repeats.
 */
public final class SolverTrial {
  /** The sweeps that a solver makes before it is another's turn. */
  private static final int TURN = 16;

  /** What propagation's sweep there and back costs, with its walks, in Gauss-Seidel sweeps. */
  private static final int SWEEPS_PER_TURN = 2;

  private SolverTrial() {}

  /**
   * The plan of the fastest of these value iterations, or of policy iteration. They advance by
   * turns, so the trial costs about the winner's batch for each. The first wins at once if it
   * settles in one turn, and the last if none ever does.
   */
  public static Plan fastest(Problem problem, List<Solver> iterations) {
    List<ValueIteration> running = new ArrayList<>();
    for (Solver solver : iterations) {
      ValueIteration batch = started(solver.plan(problem));
      if (running.isEmpty() && advance(batch)) {
        return batch.plan();
      }
      running.add(batch);
    }
    Plan best = null;
    double least = Double.POSITIVE_INFINITY;
    double floor = PolicyIteration.leastCost(problem.mdp());
    while (!running.isEmpty()) {
      ValueIteration next =
          Collections.min(running, Comparator.comparingDouble(ValueIteration::cost));
      boolean late = next.sweeps() >= next.maxSweeps();
      if (next.cost() >= least) {
        break;
      } else if (next.cost() > floor || (late && floor < Double.POSITIVE_INFINITY)) {
        // Policy iteration cannot be stopped, so it is tried only once it might win.
        floor = Double.POSITIVE_INFINITY;
        double cost = policyIterationCost(problem);
        if (cost < least) {
          best = new PolicyIteration().plan(problem);
          least = cost;
        }
      } else if (late) {
        running.remove(next);
      } else if (advance(next)) {
        running.remove(next);
        if (next.cost() < least) {
          best = next.plan();
          least = next.cost();
        }
      }
    }
    return best != null ? best : iterations.getLast().plan(problem);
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

  /** Takes a turn, and returns whether the batch has settled. */
  private static boolean advance(ValueIteration batch) {
    return batch.settles(batch.problem().valueTolerance(batch.plan().type()), TURN);
  }

  /** Infinite if it cannot prove the tolerance. */
  private static double policyIterationCost(Problem problem) {
    try {
      new PolicyIteration().plan(problem);
    } catch (ToleranceException _) {
      return Double.POSITIVE_INFINITY;
    }
    double[] rewards = new double[problem.mdp().stateCount()];
    var random = new SplitMix64(0L);
    Arrays.setAll(rewards, _ -> random.nextDouble());
    return PolicyIteration.cost(problem.mdp(), problem.gamma(), rewards);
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
