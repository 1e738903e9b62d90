package org.potentia.internal.solver.limit.gain;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongToDoubleFunction;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.iteration.UndiscountedOperator;

/**
 * Bounds one end component's gain by value iteration. For any potential, the gain lies between the
 * least and the greatest drift (Odoni, 1969).
 *
 * <p>The greatest drift settles as soon as the values near the best recurrent class have. The least
 * does only when that class's <em>basin</em> has overtaken all others, which takes the longer the
 * closer their gains are. So a second potential starts with the others sunk far below, and
 * Gauss-Seidel sweeps lift them again, from the best basin outward.
 */
final class GainIteration {
  /** The Jacobi steps or Gauss-Seidel sweeps in a round. */
  private static final int ROUND = 8;

  /** The rounds for the lower bound to each for the upper. */
  private static final int LIFTS = 3;

  /** After this many sweeps a component counts as slow, and gets stronger remedies. */
  private static final int PATIENCE = 48;

  // Shares of the tolerance: the fall at which the upper bound has settled; how far under it a
  // drift must be to lag; and how far under it the lower bound aims.
  private static final double SETTLED = 0.125;
  private static final double LAG = 0.6;
  private static final double AIM = 0.75;

  /** The lower bound has stalled if a round leaves this share of its shortfall. */
  private static final double STALLED = 0.9;

  /** A potential that rises by less in a sweep points to the best policy, or nearly. */
  private static final double GUIDING_RISE = 1e-6;

  private static final int GUIDING_ROUNDS = 24;

  /** The lower bound's potential, whose greedy policy is a good start for policy iteration. */
  final LaneArray lower;

  private final Batch batch;
  private final UndiscountedOperator.Sweeper sweeper;
  private final BasinKernel kernel;
  private final LaneArray level;
  private final LaneArray upper;

  /** A potential as it was a step or a round ago. */
  private final LaneArray before;

  /** By lane, how far the last round lowered the upper bound. */
  private final double[] falls;

  /** How far the other basins are first sunk. */
  private final double depth;

  /** After so many sweeps it is worth finding out what policy iteration would cost. */
  private final int firstSweeps;

  private double tolerance;
  private int spent;

  GainIteration(Batch batch, UndiscountedOperator operator) {
    this.batch = batch;
    sweeper = operator.new Sweeper(batch.rewards());
    kernel = BasinKernel.of(batch.plan().type());
    level = new LaneArray(batch.plan().type(), 1, batch.plan().width());
    upper = batch.values().blank();
    lower = upper.blank();
    before = upper.blank();
    falls = new double[level.width()];
    int diameter = batch.problem().structure().layout().diameter;
    depth = 2.0 * diameter;
    // Finding out takes the longer the wider the model is.
    firstSweeps = Math.clamp(8L * upper.rows() / (diameter + 1), PATIENCE, 256);
  }

  /**
   * Narrows the bounds, and returns the lanes in which they are still wider than the tolerance.
   *
   * @param alternative for some lanes, the sweeps that take as long as solving them otherwise
   */
  long narrow(
      UndiscountedOperator.Rows part,
      GainBounds bounds,
      double tolerance,
      LongToDoubleFunction alternative) {
    this.tolerance = tolerance;
    int most = LongRun.maxSweeps(part.rows.length);
    spent = 0;
    BooleanSupplier worthwhile =
        () ->
            spent < most
                && (spent < firstSweeps
                    || spent < alternative.applyAsDouble(bounds.widerThan(tolerance)));
    fill(part, _ -> 0, upper);
    Arrays.fill(falls, 1);
    long falling;
    do {
      step(part, bounds, spent >= 2 * PATIENCE);
      falling = GainBounds.lanesWhere(falls.length, lane -> falls[lane] > SETTLED * tolerance);
    } while ((falling & bounds.widerThan(tolerance)) != 0 && worthwhile.getAsBoolean());

    sink(part, bounds);
    for (int due = spent + PATIENCE, sinkings = 0; isOpen(bounds) && worthwhile.getAsBoolean(); ) {
      recentre(part, lower);
      for (int round = 0; round < LIFTS && isOpen(bounds); round++) {
        lift(part, bounds);
      }
      if (isOpen(bounds) && spent >= due) {
        due = spent + spent / 4;
        sinkAgain(part, bounds, Math.scalb(depth, -3 * (1 + sinkings++ % 3)));
      }
      if (isOpen(bounds)) {
        step(part, bounds, false);
      }
    }
    for (int round = 0;
        batch.problem().ranked() && round < GUIDING_ROUNDS && (round == 0 || isRising());
        round++) {
      charge(bounds::high);
      sweep(part, lower);
    }
    batch.addSweeps((double) spent * part.rows.length / upper.rows());
    return bounds.widerThan(tolerance);
  }

  void fill(UndiscountedOperator.Rows part, IntToDoubleFunction ofLane, LaneArray target) {
    kernel.fill(part.rows, level(ofLane), target);
  }

  private boolean isRising() {
    return GainBounds.lanesWhere(
            falls.length,
            lane -> sweeper.greatestDrift(lane, 0) - sweeper.charged(lane) > GUIDING_RISE)
        != 0;
  }

  private boolean isOpen(GainBounds bounds) {
    return bounds.widerThan(tolerance) != 0;
  }

  /**
   * A round for the upper bound. Gauss-Seidel sweeps may come first: they converge faster, but to a
   * potential that is off by as much as their charge is.
   */
  private void step(UndiscountedOperator.Rows part, GainBounds bounds, boolean sweepsFirst) {
    recentre(part, upper);
    if (sweepsFirst) {
      charge(lane -> bounds.high(lane) - falls[lane]);
      sweep(part, upper);
      sweep(part, upper);
    }
    // A step tells nothing of drifts on the near side of its charge. So the last is charged just
    // under the greatest drift, and the others anything less.
    charge(lane -> bounds.high(lane) - 2 * falls[lane] - tolerance);
    for (int step = 0; step < ROUND; step += 2) {
      sweeper.step(part, upper, before);
      if (step + 2 == ROUND) {
        charge(lane -> sweeper.greatestDrift(lane, 0) - SETTLED * tolerance);
      }
      sweeper.step(part, before, upper);
    }
    spent += ROUND;
    kernel.findPeak(part.rows, upper, level);
    for (int lane = 0; lane < falls.length; lane++) {
      double high = bounds.high(lane);
      double peak = level.get(0, lane);
      bounds.narrow(lane, sweeper.leastDrift(lane, peak), sweeper.greatestDrift(lane, peak));
      falls[lane] = high - bounds.high(lane);
    }
  }

  /** Just after a step, starts the lower bound's potential from the upper one's. */
  private void sink(UndiscountedOperator.Rows part, GainBounds bounds) {
    level(lane -> bounds.high(lane) - LAG * tolerance - sweeper.charged(lane));
    kernel.sinkLaggards(part.rows, before, upper, level, isOpen(bounds) ? depth : 0, lower);
  }

  /** A round that tries to prove gains just under the upper bounds. */
  private void lift(UndiscountedOperator.Rows part, GainBounds bounds) {
    charge(lane -> bounds.high(lane) - AIM * tolerance);
    sweep(part, lower);
    kernel.findPeak(part.rows, lower, level);
    for (int lane = 0; lane < falls.length; lane++) {
      bounds.confirmHigh(lane, sweeper.leastDrift(lane, level.get(0, lane)));
    }
  }

  /**
   * The best basin sags while its surroundings are sunk, so another may have been lifted too high.
   * Where a further round shows that one is still falling, this sinks it, less far.
   */
  private void sinkAgain(UndiscountedOperator.Rows part, GainBounds bounds, double depth) {
    IntToDoubleFunction shortfall = lane -> sweeper.charged(lane) - sweeper.leastDrift(lane, 0);
    double[] earlier = new double[falls.length];
    Arrays.setAll(earlier, shortfall);
    kernel.sinkLaggards(part.rows, lower, lower, level, 0, before);
    lift(part, bounds);
    level(
        lane ->
            bounds.width(lane) > tolerance
                    && shortfall.applyAsDouble(lane) > STALLED * earlier[lane]
                ? -tolerance
                : Double.NEGATIVE_INFINITY);
    kernel.sinkLaggards(part.rows, before, lower, level, depth, lower);
  }

  private void sweep(UndiscountedOperator.Rows part, LaneArray potential) {
    for (int sweep = 0; sweep < ROUND; sweep++) {
      sweeper.sweep(part, sweep, potential);
    }
    spent += ROUND;
  }

  /** Brings the peak to 0, where a potential has the most digits. */
  private void recentre(UndiscountedOperator.Rows part, LaneArray potential) {
    kernel.findPeak(part.rows, potential, level);
    kernel.subtract(part.rows, level, potential);
  }

  private void charge(IntToDoubleFunction ofLane) {
    for (int lane = 0; lane < level.width(); lane++) {
      sweeper.charge(lane, Math.clamp(ofLane.applyAsDouble(lane), 0, 1));
    }
  }

  private LaneArray level(IntToDoubleFunction ofLane) {
    for (int lane = 0; lane < level.width(); lane++) {
      level.set(0, lane, ofLane.applyAsDouble(lane));
    }
    return level;
  }
}
