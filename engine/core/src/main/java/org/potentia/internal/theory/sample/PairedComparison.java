package org.potentia.internal.theory.sample;

import java.util.BitSet;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.reward.RewardSampler;

/** Two sides, and a way to score them on the samples of any reward source. */
public final class PairedComparison {
  /** Exact comparisons take their samples one by one, so this only spreads the cost of drawing. */
  private static final int EXACT_WIDTH = 16;

  public final int width;

  /** Whether the scores are probabilities, and not averages of rewards. */
  public final boolean ofProbabilities;

  public final Map<String, Object> method;
  public final Function<RewardSource, Scorer> scorers;

  public PairedComparison(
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
  public static PairedComparison of(ExactComparison comparison, int stateCount) {

    return new PairedComparison(
        EXACT_WIDTH,
        comparison.givesProbabilities(),
        Map.of("solver", "exact", "kernel", LaneType.SCALAR.kernelName()),
        source -> new ExactScorer(comparison, source, stateCount, EXACT_WIDTH));
  }

  /** Scores the expected POWER of two distributions over the plan's states. */
  public static PairedComparison ofPower(Plan plan, RationalVector first, RationalVector second) {
    return solved(plan, false, source -> new PowerScorer(source, plan, first, second));
  }

  /** Scores whether each of two choices is optimal. The plan must rank actions. */
  public static PairedComparison ofOptimality(Plan plan, int first, int second) {
    return solved(plan, true, source -> new OptimalityScorer(source, plan, first, second));
  }

  /** See {@link EndingScorer}. The plan must rank actions at γ = 1, by Blackwell optimality. */
  public static PairedComparison ofEndings(Plan plan, int start, BitSet ends) {
    return solved(plan, true, source -> new EndingScorer(source, plan, start, ends));
  }

  private static PairedComparison solved(
      Plan plan, boolean ofProbabilities, Function<RewardSource, Scorer> scorers) {
    Map<String, Object> method =
        Map.of("solver", plan.solver(), "kernel", plan.type().kernelName());
    return new PairedComparison(plan.width(), ofProbabilities, method, scorers);
  }

  /**
   * The same paired comparison, on rewards that are first transformed, as from hidden states to
   * beliefs.
   */
  public PairedComparison after(UnaryOperator<RewardSampler> transform) {
    return new PairedComparison(
        width,
        ofProbabilities,
        method,
        source -> scorers.apply(source.with(transform.apply(source.sampler()))));
  }
}
