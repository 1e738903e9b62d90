package org.potentia.solver.limit;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneType;
import org.potentia.solver.Batch;
import org.potentia.solver.Plan;
import org.potentia.solver.Problem;
import org.potentia.solver.Solver;
import org.potentia.solver.Structure;

/**
 * Finds the optimal gain, the limit of the values at γ = 1, in any model: first the gain of
 * remaining in each end component, and then the best expected gain at which a run can end. {@code
 * docs/limits.md} derives the bounds.
 */
public final class LongRun implements Solver {
  /** The rounding of a few excesses must fit in the tolerance, with room for values above 1. */
  private static final int ROOM = 12;

  @Override
  public String name() {
    return "long-run";
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
    return problem.gamma() == 1 ? Optional.empty() : Optional.of("it needs gamma = 1");
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    LaneType fastest = problem.fastestType(ROOM * DriftTable.roundings(structure));
    boolean exits = EndComponents.of(structure).haveExits();
    // The rounding on the way to an end component adds up over all the steps that the way takes.
    LaneType type = exits ? problem.preciseType() : fastest;
    var remaining = Remaining.Tools.of(structure, type);
    Arriving.Tools arriving = exits ? new Arriving.Tools(structure, type) : null;
    return new Plan(
        name(), problem, type, type.lanes(), plan -> new Gains(plan, remaining, arriving));
  }

  /** After about this many sweeps, policy iteration on each lane would have been as quick. */
  static int patience(Problem problem, int states) {
    return Math.min(problem.mdp().isDeterministic() ? 512 : 4096, 256 + states);
  }

  private static final class Gains extends Batch implements Guide {
    private final Remaining remaining;
    private final @Nullable Arriving arriving;
    private final double[] bounds;

    Gains(Plan plan, Remaining.Tools forRemaining, Arriving.@Nullable Tools forArriving) {
      super(plan);
      bounds = new double[plan.width()];
      remaining = new Remaining(this, forRemaining);
      arriving = forArriving == null ? null : new Arriving(this, forArriving);
    }

    @Override
    public double findValues(int lanes, double tolerance) {
      remaining.findGains(lanes, arriving == null ? tolerance : tolerance / 2, bounds);
      if (arriving != null) {
        arriving.findGains(lanes, Math.max(tolerance / 2, tolerance - widestBound()), bounds);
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
      remaining.suggest(lane, policy);
    }
  }
}
