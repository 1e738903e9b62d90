package org.potentia.internal.solver.evaluation;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;

/**
 * Moves the values of a {@link BestResponse} or {@link PolicyEvaluation} toward the exact ones by
 * Gauss-Seidel sweeps, forward and back. At a high discount a leap follows each pair of sweeps: by
 * {@link DeterministicEvaluation} where the model is deterministic, and by {@link Anderson}'s
 * mixing elsewhere. Nothing here needs to be exact, since the caller proves its bounds from the
 * result.
 */
final class ResponseIteration {
  /** Below this discount, leaps cost more than the sweeps that they save. */
  private static final double LEAST_LEAPING = 0.65;

  /** After this many leaps that did not halve the change, sweeps go on alone for a while. */
  private static final int PATIENCE = 24;

  /** In this many horizons, sweeps alone shrink any error to below rounding. */
  private static final double HORIZONS = 40;

  private final double gamma;
  private final boolean onlyEvaluates;
  private final int pairsPerLeap;
  private final Sweeps kernel;
  private final LaneArray rewards;
  private final LaneArray values;
  private final LaneArray gauges;
  private final DeterministicEvaluation paths;
  private @Nullable Anderson anderson;
  private boolean deterministic;
  private boolean exact;
  private long passes;

  /** A bit for each lane whose last sweep missed its goal, and the worst ratio of the two. */
  private long unfinished;

  private double excess;

  /** With {@code onlyEvaluates}, no row has two choices. */
  ResponseIteration(
      double gamma,
      boolean onlyEvaluates,
      int pairsPerLeap,
      Sweeps kernel,
      LaneArray rewards,
      LaneArray values,
      LaneArray gauges) {
    this.gamma = gamma;
    this.onlyEvaluates = onlyEvaluates;
    this.pairsPerLeap = pairsPerLeap;
    this.kernel = kernel;
    this.rewards = rewards;
    this.values = values;
    this.gauges = gauges;
    this.paths = new DeterministicEvaluation(gamma, kernel, rewards, values);
  }

  long passes() {
    return passes;
  }

  /** Forgets the last batch. */
  void start(boolean isDeterministic) {
    deterministic = isDeterministic;
    exact = deterministic && onlyEvaluates;
    values.copyFrom(rewards);
    ResponseArrays.fill(gauges, ResponseArrays.CHANGE, 1);
    if (exact) {
      followPaths(-1);
    } else if (!deterministic && gamma >= LEAST_LEAPING) {
      anderson().restart();
    }
  }

  /**
   * Goes on until a sweep changes each lane by no more than its goal.
   *
   * @return false if rounding keeps that from happening
   */
  boolean reach(double[] goals) {
    if (exact) {
      exact = false; // Should rounding have left too much, sweeps will take over.
      return true;
    }
    // The stretches without leaps double, so in the end one is long enough whatever leaps do.
    for (long stretch = PATIENCE; ; stretch *= 2) {
      if (gamma >= LEAST_LEAPING && leap(goals)) {
        return true;
      }
      for (long pair = 0; pair < stretch; pair++) {
        if (sweepBothWays(goals)) {
          return true;
        }
      }
      if ((double) stretch * (1 - gamma) > HORIZONS) {
        return false;
      }
    }
  }

  /** Sweeps and leaps while that makes progress, and returns whether it reached the goals. */
  private boolean leap(double[] goals) {
    double least = Double.POSITIVE_INFINITY;
    if (!deterministic) {
      anderson().mark();
    }
    for (int stalled = 0; stalled < PATIENCE; stalled++) {
      for (int pair = 0; pair < pairsPerLeap; pair++) {
        if (sweepBothWays(goals)) {
          return true;
        }
      }
      if (excess < least / 2) {
        least = excess;
        stalled = 0;
      }
      if (deterministic) {
        followPaths(unfinished);
      } else {
        anderson().mix();
      }
    }
    if (!deterministic) {
      anderson().restart();
    }
    return false;
  }

  private void followPaths(long lanes) {
    paths.follow(lanes);
    passes += onlyEvaluates ? 1 : 2;
  }

  private boolean sweepBothWays(double[] goals) {
    return sweep(false, goals) || sweep(true, goals);
  }

  private boolean sweep(boolean backward, double[] goals) {
    kernel.sweep(backward);
    passes++;
    unfinished = 0;
    excess = 0;
    for (int lane = 0; lane < goals.length; lane++) {
      double change = gauges.get(ResponseArrays.CHANGE, lane);
      if (change > goals[lane]) {
        unfinished |= 1L << lane;
        excess = Math.max(excess, change / goals[lane]);
      }
    }
    return unfinished == 0;
  }

  /** Made only when needed, since it takes the memory of several copies of the values. */
  private Anderson anderson() {
    if (anderson == null) {
      anderson = new Anderson(values);
    }
    return anderson;
  }
}
