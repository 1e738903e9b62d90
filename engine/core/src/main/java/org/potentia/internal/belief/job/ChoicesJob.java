package org.potentia.internal.belief.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Settings;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.belief.Filter;
import org.potentia.internal.belief.FirstStep;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.belief.SparseBelief;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.belief.ranking.ActionClassifier;
import org.potentia.internal.belief.ranking.BoundsClassifier;
import org.potentia.internal.belief.ranking.ExactTies;
import org.potentia.internal.belief.ranking.MyopicClassifier;
import org.potentia.internal.belief.ranking.OptimalChoices;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.OptimalCounts;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.InputError;
import org.potentia.model.Model;
import org.potentia.table.Table;

/**
 * Optimality probability and expected next POWER, by choice of the roots. Its quantities are the
 * {@link OptimalCounts}, then the next POWER, midway between its bounds; and then the error of the
 * next value.
 *
 * <p>A choice's expected next value is (1-γ) times its next reward plus γ times its next POWER. So
 * that follows by dividing by γ; or, for a γ within the tolerance of 0, by two steps of lookahead.
 */
final class ChoicesJob extends BeliefJob {
  private final int count;
  private final List<SparseBelief> predictions = new ArrayList<>();
  private final int[] equivalence;
  private final @Nullable FirstStep myopic;
  private final @Nullable BoundPlan finer;

  ChoicesJob(
      Model model, Closure closure, BoundPlan boundPlan, RewardSource source, Settings settings) {
    super(model, closure, boundPlan, source);
    count = roots.choiceCount();
    var filter = new Filter(roots.pomdp());
    for (int choice = 0; choice < count; choice++) {
      predictions.add(
          filter.predict(roots.points().get(roots.owner(choice)), roots.action(choice)));
    }
    equivalence = closed ? new int[0] : roots.equivalence();
    myopic =
        isMyopic(gamma(), Planning.unitTolerance(settings, source))
            ? FirstStep.myopic(roots)
            : null;
    // Where the gap is too wide for the tolerance, it is the gap that keeps calls undecided.
    boolean isTight = boundPlan.accuracy() <= 2 * Planning.unitTolerance(settings, source);
    finer = boundPlan.hasGap() && isTight ? boundPlan.forTies(settings, source) : null;
  }

  /** The tolerance on next values that keeps next POWER within the one given. */
  static double tolerance(double gamma, double ofPower) {
    return isMyopic(gamma, ofPower) ? ofPower / 2 : gamma * ofPower;
  }

  private static boolean isMyopic(double gamma, double tolerance) {
    return gamma <= tolerance / 2;
  }

  @Override
  public int quantities() {
    return 4 * count;
  }

  /** Revision 1 took small gaps for ties. */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new ChoiceEvaluator();
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    return withVariables(
        Table.lazy(ResultRows.ACTION_COLUMNS, count, choice -> row(means, choice)), roots::owner);
  }

  private List<@Nullable Object> row(Means means, int choice) {
    Tally tally = means.tally();
    boolean isMidway = boundPlan.hasGap() && myopic == null;
    double error = isMidway ? tally.mean(3 * count + choice) / gamma() : tally.errorBound();
    return ResultRows.action(
        rootName(roots.owner(choice)),
        roots.pomdp().actionName(roots.action(choice)),
        gamma(),
        OptimalCounts.probability(means, count, choice),
        means.ofRewards(2 * count + choice),
        tally.samples(),
        source().rewardError(error),
        OptimalCounts.undecided(tally, count, choice));
  }

  @Override
  public List<String> findings(Tally tally) {
    return OptimalCounts.notes(tally, count, gamma());
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(count, choice -> OptimalCounts.probability(means, count, choice));
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return OptimalCounts.mostUndecided(tally, count) / 2;
  }

  private ActionClassifier newClassifier(ValueBounds valueBounds) {
    ExactRewards rewards = source().exact();
    if (closed) {
      return ActionClassifier.exact(valueBounds, boundPlan.nodes(), rewards);
    }
    var ties = new ExactTies(roots, rewards, gamma());
    double error = InputError.discounted(gamma(), 2 * Structure.FRACTION_ERROR, rewards);
    return myopic != null && gamma() == 0
        ? new MyopicClassifier(roots, valueBounds, myopic, ties, error)
        : new BoundsClassifier(
            roots,
            valueBounds,
            finer == null ? null : newValueBounds(finer),
            boundPlan.accuracy(),
            ties,
            error);
  }

  private final class ChoiceEvaluator extends BoundsEvaluator {
    private final ActionClassifier classifier = newClassifier(valueBounds);
    private final OptimalChoices optimalChoices = new OptimalChoices(roots, equivalence);
    private final OptimalCounts counts = new OptimalCounts(count);
    private final double[] bounds = new double[BoundsEvaluator.quantities(count)];
    private final double[] myopicSums = new double[count];
    private final @Nullable UnaryOperator<LaneArray> lookahead =
        myopic == null ? null : myopic.mixer(valueBounds.rewards());
    private @Nullable LaneArray myopicPower;

    ChoiceEvaluator() {
      super(
          newValueBounds(boundPlan),
          boundPlan.hasGap(),
          Mixtures.selection(IntStream.range(0, count)));
    }

    @Override
    public double measure(long firstSample, int lanes) {
      double error = super.measure(firstSample, lanes);
      classifier.rank(firstSample, optimalChoices);
      if (lookahead == null) {
        return error / gamma();
      }
      myopicPower = lookahead.apply(valueBounds.rewards());
      return error + gamma();
    }

    @Override
    public void add(int fromLane, int toLane) {
      super.add(fromLane, toLane);
      counts.add(optimalChoices.sure, optimalChoices.possible, fromLane, toLane);
      if (myopicPower != null) {
        kernel.addSums(myopicPower, fromLane, toLane, myopicSums, 0);
      }
    }

    @Override
    public void drainTo(double[] sums) {
      counts.drainTo(sums);
      for (int choice = 0; choice < count; choice++) {
        double reward = predictions.get(choice).expectation(rewardSums);
        sums[2 * count + choice] =
            lookahead == null
                ? (midwaySum(choice) - (1 - gamma()) * reward) / gamma()
                : myopicSums[choice];
        sums[3 * count + choice] = errorSum(choice);
      }
      Arrays.fill(myopicSums, 0);
      super.drainTo(bounds);
    }
  }
}
