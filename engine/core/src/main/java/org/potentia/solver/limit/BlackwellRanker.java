package org.potentia.solver.limit;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.exact.ExactRewards;
import org.potentia.exact.ExactVector;
import org.potentia.lanes.LaneArray;
import org.potentia.solver.Batch;
import org.potentia.solver.Problem;
import org.potentia.solver.Structure;
import org.potentia.solver.policy.Greedy;
import org.potentia.solver.propagation.Propagation;
import org.potentia.solver.ranking.ExactRanking;

/** The orders at γ = 1, Blackwell and average, by policy iteration from a good guess. */
final class BlackwellRanker extends LimitRanker {
  private final SeriesIteration iteration = new SeriesIteration(batch.problem().structure());
  private final Guide guide = batch instanceof Guide own ? own : nearlyUndiscounted(batch);
  private final @Nullable Detours detours;
  private final @Nullable SoleBestMoves soleBestMoves;

  BlackwellRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
    boolean average = batch.problem().averageOptimal();
    detours = average ? new Detours(batch.problem().structure(), iteration.contest) : null;
    soleBestMoves = !average && SoleBestMoves.suits(batch) ? new SoleBestMoves(batch) : null;
  }

  /** The guide for propagation, whose time does not grow as the discount nears 1. */
  private static Guide nearlyUndiscounted(Batch batch) {
    Problem problem = batch.problem();
    Structure structure = problem.structure();
    var nearby =
        new Problem(
            structure,
            SeriesIteration.NEARLY_ONE,
            0.01,
            problem.vectors(),
            problem.ranked(),
            problem.averageOptimal());
    Batch discounted = new Propagation().plan(nearby).newBatch();
    return new Guide() {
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
  Calls calls() {
    return iteration.contest.calls;
  }

  @Override
  long prepare(int lanes, double valueBound, long contested, long[] sure, long[] possible) {
    Optional<LaneArray> nearby = guide.prepare(lanes);
    if (soleBestMoves == null || nearby.isEmpty()) {
      return contested;
    }
    long open = ~soleBestMoves.find(lanes, nearby.get(), valueBound);
    open |= rankBy(soleBestMoves.biases(), soleBestMoves.error(), lanes, sure, possible);
    // The biases prove nothing in a lane unless they settle all of it.
    for (int choice = 0; choice < sure.length; choice++) {
      sure[choice] &= ~open;
      possible[choice] |= open;
    }
    return open & (-1L >>> -lanes);
  }

  @Override
  int[] policy() {
    return iteration.contest.policy;
  }

  @Override
  int lastTerm() {
    return detours == null ? ExactRanking.ALL_TERMS : Series.BIAS;
  }

  @Override
  boolean call(int lane, double[] rounded, ExactVector exact) {
    guide.suggest(lane, policy());
    // The margins for rounding leave no room for rewards that lost digits to a large offset.
    if (!iteration.call(rounded, exact, lastTerm()) || rewards.error() > Series.NOISE) {
      return false;
    }
    if (detours != null && iteration.contest.firstDoubt() > Series.GAIN) {
      detours.admit();
    }
    return true;
  }

  @Override
  void adopt(ExactRanking exact, double[] rounded) {
    if (detours == null) {
      super.adopt(exact, rounded);
    } else {
      iteration.contest.adopt(exact, rounded);
      detours.admit();
    }
  }
}
