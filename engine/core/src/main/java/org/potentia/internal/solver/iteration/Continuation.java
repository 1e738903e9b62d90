package org.potentia.internal.solver.iteration;

import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.Solver;

/**
 * Numerical continuation in the discount: {@link Accelerated} solves a low one first, and each
 * solution starts the next. Near γ = 1, sweeps are slow to find the level of each set of states
 * that the policy keeps to. But under the policy's stationary distribution its values have the same
 * mean at every discount, so a lower one finds that level at a small part of the cost.
 */
public final class Continuation implements Solver {
  /** Each step divides 1-γ by this. */
  private static final double RATIO = 6;

  private static final double LEAST_GAMMA = 0.96;

  /**
   * The tolerance of each step but the last, over 1-γ: about what the next one moves the values.
   */
  private static final double STEP_TOLERANCE = 0.1;

  @Override
  public String name() {
    return "continuation";
  }

  @Override
  public Plan plan(Problem problem) {
    var last = new BellmanOperator(problem);
    List<BellmanOperator> steps = new ArrayList<>(List.of(last));
    for (double share = RATIO * (1 - last.gamma); 1 - share >= LEAST_GAMMA; share *= RATIO) {
      steps.addFirst(new BellmanOperator(last, 1 - share));
    }
    return new Plan(
        name(), problem, last.type, last.width, plan -> new ContinuationBatch(plan, steps));
  }

  private static final class ContinuationBatch extends Accelerated.MomentumBatch {
    private final List<BellmanOperator> steps;
    private final MomentumKernel kernel = MomentumKernel.of(plan.type());

    /** The solution of the step before. */
    private final LaneArray previous = values.blank();

    private int step;

    ContinuationBatch(Plan plan, List<BellmanOperator> steps) {
      super(plan, steps.getLast());
      this.steps = steps;
    }

    @Override
    void restart() {
      super.restart();
      takeStep(0);
    }

    /** Policy iteration may have taken over before the last step. */
    @Override
    void resume() {
      super.resume();
      if (step < steps.size() - 1) {
        takeStep(steps.size() - 1);
      }
    }

    @Override
    boolean settles(double tolerance, double mostSweeps) {
      double end = sweeps + mostSweeps;
      while (step < steps.size() - 1) {
        double rough = Math.max(tolerance, STEP_TOLERANCE * (1 - operator.gamma));
        if (!super.settles(rough, end - sweeps)) {
          return false;
        }
        // Near γ = 1 a policy's values are about linear in γ.
        kernel.extrapolate(values, previous, step == 0 ? 0 : 1 / RATIO, stage.rows);
        takeStep(step + 1);
      }
      return super.settles(tolerance, end - sweeps);
    }

    private void takeStep(int next) {
      step = next;
      operator = steps.get(next);
      turnTo(stage);
    }
  }
}
