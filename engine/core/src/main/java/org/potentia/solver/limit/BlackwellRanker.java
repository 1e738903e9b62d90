package org.potentia.solver.limit;

import org.jspecify.annotations.Nullable;
import org.potentia.solver.Batch;
import org.potentia.solver.Problem;
import org.potentia.solver.Solvers;
import org.potentia.solver.Structure;
import org.potentia.solver.policy.Greedy;

/** The orders at γ = 1, Blackwell and average, by policy iteration from a good guess. */
public final class BlackwellRanker extends LimitRanker {
  /** Guesses an optimal policy for a lane of a solved batch. */
  public interface Guide {
    /** Comes before the guesses for a batch's lanes. */
    default void prepare(int lanes) {}

    void suggest(int lane, int[] policy);
  }

  private final SeriesIteration iteration = new SeriesIteration(mdp);
  private final Guide guide = batch.guide();
  private final @Nullable Detours detours;

  BlackwellRanker(Batch batch) {
    super(batch);
    boolean average = batch.problem().ranking() == Problem.Ranking.AVERAGE;
    detours = average ? new Detours(batch.problem().structure(), iteration) : null;
  }

  /** A guide for a solver whose time does not grow as the discount nears 1. */
  public static Guide nearlyUndiscounted(Batch batch) {
    Problem problem = batch.problem();
    Structure structure = problem.structure();
    var nearby =
        new Problem(
            structure, SeriesIteration.NEARLY_ONE, 0.01, problem.vectors(), problem.ranking());
    Batch discounted = Solvers.named(batch.plan().solver()).plan(nearby).newBatch();
    return new Guide() {
      @Override
      public void prepare(int lanes) {
        discounted.rewards().copyFrom(batch.rewards());
        discounted.findValues(lanes, nearby.tolerance());
      }

      @Override
      public void suggest(int lane, int[] policy) {
        Greedy.policy(structure.mdp(), structure.byState(discounted.values(), lane), policy);
      }
    };
  }

  @Override
  Calls calls() {
    return iteration.calls;
  }

  @Override
  void prepare(int lanes) {
    guide.prepare(lanes);
  }

  @Override
  boolean call(int lane, double[] rewards) {
    guide.suggest(lane, iteration.policy);
    if (detours == null) {
      return iteration.optimiseAllTerms(rewards);
    }
    if (!iteration.optimiseGain(rewards)) {
      return false;
    }
    detours.admit();
    return true;
  }
}
