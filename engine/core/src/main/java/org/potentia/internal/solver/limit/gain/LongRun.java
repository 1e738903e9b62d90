package org.potentia.internal.solver.limit.gain;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.Drifts;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.series.PolicyGuess;
import org.potentia.solver.Solver;

/**
 * Finds the optimal gain, the limit of the values at γ = 1, in any model: first the gain of
 * remaining in each end component, and then the best expected gain at which a run can end. {@code
 * docs/methods/limits.md} derives the bounds.
 */
public final class LongRun implements Solver {
  /** The rounding of a few excesses must fit in the tolerance, with room for values above 1. */
  private static final int ROOM = 12;

  @Override
  public String name() {
    return "long-run";
  }

  @Override
  public Optional<String> whyUnsupported(Problem problem) {
    return problem.gamma() == 1 ? Optional.empty() : Optional.of("it needs gamma = 1");
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    LaneType type = problem.fastestType(ROOM * Drifts.roundings(structure));

    var remaining = EndComponentGain.Tools.of(structure, type);
    Quotient arriving =
        EndComponents.of(structure).haveExits()
            ? Quotient.of(structure, problem.preciseType())
            : null;
    return new Plan(
        name(),
        problem,
        type,
        remaining.operator.width,
        plan -> new Gains(plan, remaining, arriving));
  }

  /** After about this many sweeps, policy iteration on each lane would have been as quick. */
  static int maxSweeps(int states) {
    return Math.min(4096, 256 + states);
  }

  private static final class Gains extends Batch implements PolicyGuess {
    private final EndComponentGain withinComponents;
    private final @Nullable QuotientSolver quotient;
    private final double[] bounds;

    Gains(Plan plan, EndComponentGain.Tools forRemaining, @Nullable Quotient forArriving) {
      super(plan);
      bounds = new double[plan.width()];
      withinComponents = new EndComponentGain(this, forRemaining);
      quotient = forArriving == null ? null : new QuotientSolver(this, forArriving);
    }

    @Override
    public double findValues(int lanes, double tolerance) {
      withinComponents.findGains(lanes, quotient == null ? tolerance : tolerance / 2, bounds);
      if (quotient != null) {
        quotient.findGains(lanes, Math.max(tolerance / 2, tolerance - widestBound()), bounds);
      }
      return widestBound();
    }

    @Override
    protected double valueBound(int lane) {
      return bounds[lane];
    }

    private double widestBound() {
      double widest = 0;
      for (double bound : bounds) {
        widest = Math.max(widest, bound);
      }
      return widest;
    }

    @Override
    public void suggest(int lane, int[] policy) {
      withinComponents.suggest(lane, policy);
    }
  }
}
