package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.solver.limit.gain.PreciseIteration.NEGLIGIBLE;

import java.util.Arrays;
import java.util.Optional;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.iteration.UndiscountedOperator;

/**
 * Raises a batch's gains of remaining to its optimal gains, by solving the {@link Quotient} in
 * doubles. Values rise from below until {@link QuotientBounds} proves them close: by sweeps, then
 * by {@link QuotientPolicies}, and last by the {@link QuotientFallback}.
 */
final class QuotientSolver {
  private static final int SHORTEST_CHECK = 16;

  /** After so many sweeps it is worth finding out what policy iteration would cost. */
  private static final int FIRST_SWEEPS = 96;

  private static final int MAX_POLICIES = 24;

  /** The sweeps that check a policy that may not be the best. */
  private static final int QUICK_CHECK = 8;

  /** A check is worth trying once a sweep raises no value by this share of the tolerance. */
  private static final double QUIET = 0x1p-7;

  private final Batch batch;
  private final Quotient quotient;

  private final LaneArray values;

  private final UndiscountedOperator.Sweeper sweeper;
  private final QuotientBounds bounds;
  private final Lazy<Optional<QuotientPolicies>> together;
  private final Lazy<QuotientFallback> singly;
  private int lanes;
  private double tolerance;

  /** How far above the optimal values the rounding of an elimination may have left these. */
  private double overshoot;

  QuotientSolver(Batch batch, Quotient quotient) {
    this.batch = batch;
    this.quotient = quotient;

    values = new LaneArray(quotient.type, quotient.rows, quotient.operator.width);
    sweeper = quotient.operator.new Sweeper(values.blank());
    bounds = new QuotientBounds(quotient, values);
    together = new Lazy<>(() -> QuotientPolicies.of(quotient, values));
    singly = new Lazy<>(() -> new QuotientFallback(quotient, values));
  }

  /** Raises the batch's values, and each lane's bound by what that adds to it. */
  void findGains(int allLanes, double allowed, double[] errors) {
    // From subtracting 1 and adding it again, here and for one sample, and from adding the errors.
    double rounding = batch.plan().type().roundoff() + 8 * quotient.type.roundoff();
    tolerance = Math.max(0, allowed * (1 - 0x1p-20) - rounding);

    for (int first = 0; first < allLanes; first += values.width()) {
      lanes = Math.min(values.width(), allLanes - first);
      readEnds(batch.values(), first);
      solve();
      write(batch.values(), first);
      for (int lane = 0; lane < lanes; lane++) {
        errors[first + lane] += Math.max(bounds.gaps[lane], overshoot) + rounding;
      }
    }
  }

  private void readEnds(LaneArray gains, int firstLane) {
    quotient.clear(values);
    for (int lane = 0; lane < lanes; lane++) {
      for (int end = 0; end < quotient.ends.length; end++) {
        values.set(
            quotient.ends[end], lane, gains.get(quotient.origins[end], firstLane + lane) - 1);
      }
    }
  }

  private void write(LaneArray gains, int firstLane) {
    int[] nodeOfRow = quotient.nodeOfRow;
    for (int lane = 0; lane < lanes; lane++) {
      for (int row = 0; row < nodeOfRow.length; row++) {
        double gain = 1 + values.get(nodeOfRow[row], lane);
        gains.set(row, firstLane + lane, gain < 0 ? 0 : gain);
      }
    }
  }

  private void solve() {
    bounds.reset(lanes);
    overshoot = 0;
    if (quotient.sweepError <= tolerance) {
      sweep(0);
      Arrays.fill(bounds.gaps, quotient.sweepError);
      return;
    }
    int patience = LongRun.maxSweeps(values.rows());
    iterateValues(patience);
    if (isOpen()) {
      policies().ifPresent(found -> iteratePolicies(found, patience));
    }
    if (isOpen()) {
      solveSingly(16 * patience);
    }
  }

  /** Sweeps until the values are proven, or have settled, or policy iteration should be quicker. */
  private void iterateValues(int patience) {
    double quiet = tolerance * QUIET;
    for (int turn = 0; turn < patience && isOpen(); turn++) {
      double rise = sweep(turn);
      if (rise <= quotient.noise) {
        check(rise, SHORTEST_CHECK);
        return;
      } else if (rise <= quiet) {
        turn += check(rise, SHORTEST_CHECK);
        quiet /= 16;
      } else if (turn >= FIRST_SWEEPS) {
        // As many more are needed if the rise goes on falling as it has.
        double more = turn * (Math.log(Math.max(quiet, quotient.noise)) / Math.log(rise) - 1);
        if (policies().filter(found -> more >= found.sweeps / 2).isPresent()) {
          return;
        }
      }
    }
  }

  private Optional<QuotientPolicies> policies() {
    return together.get().filter(found -> found.error <= tolerance);
  }

  /** The sweeps between two policies save more policies than they cost. */
  private void iteratePolicies(QuotientPolicies policies, int longestCheck) {
    overshoot = policies.error;
    policies.reset();
    double rise = 1;
    for (int round = 0; round < MAX_POLICIES && rise > quotient.noise && isOpen(); round++) {
      policies.step(lanes);
      count(policies.sweeps);
      rise = 1;
      for (int turn = 0; turn < policies.sweeps / 3 && rise > quotient.noise; turn++) {
        rise = sweep(turn);
      }

      if (rise <= Math.max(tolerance * QUIET, quotient.noise)) {
        check(rise, rise > quotient.noise ? QUICK_CHECK : longestCheck);
      }
    }
  }

  private void solveSingly(int longestCheck) {

    for (int lane = 0; lane < lanes; lane++) {
      if (bounds.gaps[lane] > tolerance) {
        singly.get().solve(lane);
      }
    }
    check(0, longestCheck);
    if (tolerance < NEGLIGIBLE && bounds.widest() > NEGLIGIBLE) {
      count(bounds.check(NEGLIGIBLE, false, longestCheck));
    }
    double enough = Math.max(tolerance, NEGLIGIBLE);
    for (int lane = 0; lane < lanes; lane++) {
      if (bounds.gaps[lane] > enough) {
        bounds.gaps[lane] = Math.min(bounds.gaps[lane], singly.get().solvePrecisely(lane, enough));
      }
    }
  }

  /** Returns the greatest rise. */
  private double sweep(int turn) {
    quotient.sweep(sweeper, turn, values);
    count(1);
    double rise = 0;
    for (int lane = 0; lane < lanes; lane++) {
      rise = Math.max(rise, sweeper.greatestDrift(lane, 0));
    }
    return rise;
  }

  /** A ranker starts from the values, and needs their differences on a plateau too. */
  private int check(double rise, int most) {
    int sweeps = bounds.check(tolerance, rise > quotient.noise && !batch.problem().ranked(), most);
    count(sweeps);
    return sweeps;
  }

  private boolean isOpen() {
    return bounds.widest() > tolerance;
  }

  private void count(double sweeps) {
    batch.addSweeps(sweeps * values.rows() / batch.values().rows() * lanes / batch.plan().width());
  }
}
