package org.potentia.internal.solver.limit.ranking;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.limit.series.LaurentSeries;
import org.potentia.internal.solver.limit.series.PolicyGuess;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.internal.solver.propagation.Propagation;
import org.potentia.internal.solver.ranking.ExactRanking;

/** The orders at γ = 1, Blackwell and average, by policy iteration from a good guess. */
final class BlackwellRanker extends LimitRanker {
  private final VeinottIteration iteration = new VeinottIteration(batch.problem().structure());
  private final PolicyGuess policyGuess =
      batch instanceof PolicyGuess own ? own : nearlyUndiscounted(batch);
  private final @Nullable AverageOptimalActions averageActions;
  private final @Nullable DeterministicBias deterministicBias;

  BlackwellRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
    boolean average = batch.problem().averageOptimal();
    averageActions =
        average
            ? new AverageOptimalActions(batch.problem().structure(), iteration.improvement)
            : null;
    deterministicBias =
        !average && DeterministicBias.suits(batch) ? new DeterministicBias(batch) : null;
  }

  /** Guesses by propagation, whose time does not grow as the discount nears 1. */
  private static PolicyGuess nearlyUndiscounted(Batch batch) {
    Problem problem = batch.problem();
    Structure structure = problem.structure();
    var nearby =
        new Problem(
            structure,
            VeinottIteration.NEARLY_ONE,
            0.01,
            problem.vectors(),
            problem.ranked(),
            problem.averageOptimal());
    Batch discounted = new Propagation().plan(nearby).newBatch();
    return new PolicyGuess() {
      @Override
      public Optional<LaneArray> prepare(int lanes) {
        discounted.rewards().copyFrom(batch.rewards());
        discounted.findValues(lanes, nearby.tolerance());
        return Optional.of(discounted.values());
      }

      @Override
      public void suggest(int lane, int[] policy) {
        Greedy.policy(structure.mdp(), structure.byState(discounted.values(), lane), policy);
      }
    };
  }

  @Override
  ActionStatus status() {
    return iteration.improvement.status;
  }

  @Override
  long prepare(int lanes, double valueBound, long contested, long[] sure, long[] possible) {
    Optional<LaneArray> nearby = policyGuess.prepare(lanes);
    if (deterministicBias == null || nearby.isEmpty()) {
      return contested;
    }
    long open = ~deterministicBias.find(lanes, nearby.get(), valueBound);
    open |= rankBy(deterministicBias.biases(), deterministicBias.error(), lanes, sure, possible);
    // The biases prove nothing in a lane unless they settle all of it.
    for (int choice = 0; choice < sure.length; choice++) {
      sure[choice] &= ~open;
      possible[choice] |= open;
    }
    return open & (-1L >>> -lanes);
  }

  @Override
  int[] policy() {
    return iteration.improvement.policy;
  }

  @Override
  int lastTerm() {
    return averageActions == null ? ExactRanking.ALL_TERMS : LaurentSeries.BIAS;
  }

  @Override
  boolean call(int lane, double[] rounded, ExactVector exact) {
    policyGuess.suggest(lane, policy());
    // The margins for rounding leave no room for rewards that lost digits to a large offset.
    if (!iteration.call(rounded, exact, lastTerm()) || rewards.error() > LaurentSeries.NOISE) {
      return false;
    }
    if (averageActions != null && iteration.improvement.firstDoubt() > LaurentSeries.GAIN) {
      averageActions.admit();
    }
    return true;
  }

  @Override
  void adopt(ExactRanking exact, double[] rounded) {
    if (averageActions == null) {
      super.adopt(exact, rounded);
    } else {
      iteration.improvement.adopt(exact, rounded);
      averageActions.admit();
    }
  }
}
