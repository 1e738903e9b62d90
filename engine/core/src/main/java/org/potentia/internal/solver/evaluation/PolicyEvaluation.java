package org.potentia.internal.solver.evaluation;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;

/** One thread's means to find the values of a {@link StochasticPolicy} in an MDP, for γ below 1. */
public final class PolicyEvaluation {
  /** Sweeps of a chain are so cheap that a leap costs several. */
  private static final int PAIRS_PER_LEAP = 2;

  /**
   * Sweeps cost about this many of elimination's operations for each entry of the chain, times the
   * square root of the horizon.
   */
  private static final double SWEEPS_WORK = 14;

  /** As many as following a deterministic policy's paths costs. */
  private static final double PATHS_WORK = 30;

  private final double gamma;

  /** The most that rounding adds to a backup. */
  private final double noise;

  private final LaneArray rewards;
  private final LaneArray values;
  private final LaneArray gauges;
  private final ChainKernel kernel;
  private final ResponseIteration iteration;
  private final double[] goals;
  private final @Nullable EliminationKernel elimination;
  private final double eliminationError;
  private final boolean beatsPaths;

  /** The policy whose weights the sweeps have yet to take up. */
  private @Nullable StochasticPolicy unweighed;

  private long eliminations;

  public PolicyEvaluation(Structure structure, LaneType type, double gamma) {
    ChainTable table =
        structure.once(
            List.of(ChainTable.class, type),
            ChainTable.class,
            () -> new ChainTable(structure, type));
    this.gamma = gamma;
    noise = table.roundings * type.roundoff();
    rewards = new LaneArray(type, table.rows(), type.lanes());
    values = rewards.blank();
    gauges = new LaneArray(type, ResponseArrays.CHANGE + 1, type.lanes());
    kernel = ChainKernel.of(table, gamma, values, gauges);
    iteration = new ResponseIteration(gamma, true, PAIRS_PER_LEAP, kernel, rewards, values, gauges);
    goals = new double[type.lanes()];
    int entries = table.addresses.length;
    double mostWork =
        entries * Math.min(EliminationTable.MOST_WORK, SWEEPS_WORK / Math.sqrt(1 - gamma));
    // Discounts close to each other share a table.
    long limit = 2 * Long.highestOneBit((long) mostWork);
    Optional<EliminationTable> factors =
        EliminationTable.of(structure, type, limit).filter(found -> found.work <= mostWork);
    beatsPaths = factors.filter(found -> found.work <= PATHS_WORK * entries).isPresent();
    elimination = factors.map(found -> EliminationKernel.of(type, found, false)).orElse(null);
    eliminationError =
        factors.map(found -> found.rounding(type) + noise / (1 - gamma) + noise).orElse(1.0);
  }

  /**
   * Evaluates a policy on one vector of each row of a batch's rewards: by elimination where that
   * fills little, and otherwise by sweeps from a guess at the values. Those contract by γ, so the
   * last one's change bounds the error.
   *
   * @return a proven bound on the error of the values, and of the next values
   */
  public double solve(
      StochasticPolicy policy,
      LaneArray batchRewards,
      LaneArray guess,
      int part,
      double tolerance) {
    rewards.copyPart(batchRewards, part, 0);
    boolean mayEliminate = elimination != null && eliminationError <= tolerance;
    unweighed = mayEliminate && beatsPaths ? policy : null;
    boolean deterministic = unweighed == null && kernel.weigh(policy, rewards);
    if (mayEliminate && !deterministic) {
      requireNonNull(elimination).evaluate(policy, gamma, 1 - gamma, rewards, values);
      eliminations++;
      return eliminationError;
    }
    iteration.start(deterministic);
    Arrays.fill(goals, Math.max(noise, (tolerance - noise) * (1 - gamma) - 2 * noise));
    if (deterministic) {
      // The first call takes the values of the paths on trust.
      iteration.reach(goals);
    } else {
      values.copyPart(guess, part, 0);
    }
    iteration.reach(goals);
    double change = 0;
    for (int lane = 0; lane < goals.length; lane++) {
      change = Math.max(change, gauges.get(ResponseArrays.CHANGE, lane));
    }
    return (gamma * change + noise) / (1 - gamma) + noise;
  }

  /** The normalised values (1-γ)V, by row. */
  public LaneArray values() {
    return values;
  }

  /**
   * Finds each row's expected next value: its term in POWER. The array serves until the next solve.
   */
  public LaneArray nextValues() {
    if (unweighed != null) {
      kernel.weigh(unweighed, rewards);
    }
    kernel.expect(values, rewards);
    return rewards;
  }

  /** The passes over the model that all calls so far have taken together. */
  public long sweeps() {
    return iteration.passes() + eliminations;
  }
}
