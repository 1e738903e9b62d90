package org.potentia.theory.sample;

import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.potentia.exact.RationalVector;
import org.potentia.lanes.LaneType;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Plan;
import org.potentia.theory.vote.Contest;

/** Two sides, and a way to score them on the samples of any reward source. */
public final class Duel {
  /** Exact contests take their samples one by one, so this only spreads the cost of drawing. */
  private static final int CONTEST_WIDTH = 16;

  final int width;

  /** Whether the scores are probabilities, and not averages of rewards. */
  final boolean ofProbabilities;

  final Map<String, Object> method;
  final Function<RewardSource, Scorer> scorers;

  Duel(
      int width,
      boolean ofProbabilities,
      Map<String, Object> method,
      Function<RewardSource, Scorer> scorers) {
    this.width = width;
    this.ofProbabilities = ofProbabilities;
    this.method = method;
    this.scorers = scorers;
  }

  /** Scores each sample exactly, among listed options. */
  public static Duel of(Contest contest, int stateCount) {

    return new Duel(
        CONTEST_WIDTH,
        contest.givesProbabilities(),
        Map.of("solver", "exact", "kernel", LaneType.SCALAR.kernelName()),
        source -> new ContestScorer(contest, source, stateCount, CONTEST_WIDTH));
  }

  /** Scores the expected POWER of two distributions over the plan's states. */
  public static Duel ofPower(Plan plan, RationalVector first, RationalVector second) {
    return solved(plan, false, source -> new PowerScorer(source, plan, first, second));
  }

  /** Scores whether each of two choices is optimal. The plan must rank actions. */
  public static Duel ofOptimality(Plan plan, int first, int second) {
    return solved(plan, true, source -> new OptimalityScorer(source, plan, first, second));
  }

  private static Duel solved(
      Plan plan, boolean ofProbabilities, Function<RewardSource, Scorer> scorers) {
    Map<String, Object> method =
        Map.of("solver", plan.solver(), "kernel", plan.type().kernelName());
    return new Duel(plan.width(), ofProbabilities, method, scorers);
  }

  /** The same duel, on rewards that are first transformed, as from hidden states to beliefs. */
  public Duel after(UnaryOperator<RewardSampler> transform) {
    return new Duel(
        width,
        ofProbabilities,
        method,
        source -> scorers.apply(source.with(transform.apply(source.sampler()))));
  }
}
