package org.potentia.internal.belief.job;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.model.Model;
import org.potentia.table.Table;

/**
 * POWER and average optimal value, by root. After those of a {@link BoundsEvaluator}, its
 * quantities are the values; and for the value of seeing, POWER fully observed and its lead over
 * each bound.
 */
final class PowerJob extends BeliefJob {
  private static final List<String> SEEING_COLUMNS =
      List.of(
          "power_fully_observed",
          "power_fully_observed_se",
          "value_of_seeing",
          "value_of_seeing_se",
          "value_of_seeing_low",
          "value_of_seeing_high");

  private final @Nullable Plan seeing;
  private final int count;

  // Where the quantities start.
  private final int values;
  private final int seen;
  private final int leastLead;
  private final int mostLead;

  /** Takes the plan for the underlying MDP, if the value of seeing is wanted. */
  PowerJob(
      Model model,
      Closure closure,
      BoundPlan boundPlan,
      RewardSource source,
      @Nullable Plan seeing) {
    super(model, closure, boundPlan, source);
    this.seeing = seeing;
    count = roots.count();
    values = BoundsEvaluator.quantities(count);
    seen = values + count;
    leastLead = seen + count;
    mostLead = leastLead + count;
  }

  @Override
  public int quantities() {
    return seeing == null ? seen : mostLead + count;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new RootEvaluator();
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    List<String> columns = ResultRows.stateColumns(seeing == null ? List.of() : SEEING_COLUMNS);
    return withVariables(Table.lazy(columns, count, root -> row(means, root)), root -> root);
  }

  private List<@Nullable Object> row(Means means, int root) {
    double error = error(means.tally(), root);
    return ResultRows.state(
        rootName(root),
        gamma(),
        power(means, root),
        means.ofOptimum(values + root).widened(error),
        error,
        means.tally().samples(),
        seeing == null ? new double[0] : seeingCells(means, root, seeing));
  }

  private double[] seeingCells(Means means, int root, Plan plan) {
    Interval full = means.ofOptimum(seen + root);
    Interval lead = lead(means, root, plan);
    return new double[] {
      full.mean(), full.standardError(), lead.mean(), lead.standardError(), lead.low(), lead.high()
    };
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    double widest = Interval.widest(count, root -> power(means, root));
    Plan full = seeing;
    return full == null
        ? widest
        : Math.max(widest, Interval.widest(count, root -> lead(means, root, full)));
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    double most = IntStream.range(0, count).mapToDouble(root -> error(tally, root)).max().orElse(0);
    return most + (seeing == null ? 0 : source().rewardError(seeing.problem().tolerance()));
  }

  private Interval power(Means means, int root) {
    return Interval.between(means.ofOptimum(root), means.ofOptimum(count + root))
        .widened(slack(means.tally()));
  }

  private Interval lead(Means means, int root, Plan full) {
    return Interval.between(
            means.ofDifference(leastLead + root, seen + root, count + root),
            means.ofDifference(mostLead + root, seen + root, root))
        .widened(slack(means.tally()) + source().rewardError(full.problem().tolerance()));
  }

  /** Half the mean gap between the proven bounds. */
  private double error(Tally tally, int root) {
    double gap = Math.max(0, tally.mean(count + root) - tally.mean(root));
    return source().sampler().range() * gap / 2 + slack(tally);
  }

  /** Without a gap the bound also holds for each sample, as in an MDP. */
  private double slack(Tally tally) {
    return source().rewardError(boundPlan.hasGap() ? tally.mean(2 * count) : tally.errorBound());
  }

  private final class RootEvaluator extends BoundsEvaluator {
    private final @Nullable FullSight sight;
    private long first;

    RootEvaluator() {
      super(newValueBounds(boundPlan), boundPlan.hasGap(), roots.bestChoices());
      sight = seeing == null ? null : new FullSight(source(), seeing);
    }

    @Override
    public double measure(long firstSample, int lanes) {
      first = firstSample;
      return super.measure(firstSample, lanes);
    }

    @Override
    public void add(int fromLane, int toLane) {
      super.add(fromLane, toLane);
      if (sight != null) {
        sight.add(first + fromLane, first + toLane);
      }
    }

    @Override
    public void drainTo(double[] sums) {
      for (int root = 0; root < count; root++) {
        double now = roots.points().get(root).expectation(rewardSums);
        sums[values + root] = (1 - gamma()) * now + gamma() * midwaySum(root);
      }
      super.drainTo(sums);
      if (sight != null) {
        double[] powerSums = sight.drain();
        for (int root = 0; root < count; root++) {
          sums[seen + root] = roots.points().get(root).expectation(powerSums);
          sums[leastLead + root] = sums[seen + root] - sums[count + root];
          sums[mostLead + root] = sums[seen + root] - sums[root];
        }
      }
    }

    @Override
    public void readSample(int lane, double[] rewards, double[] power) {
      Arrays.setAll(rewards, state -> source().reward(valueBounds.rewards().get(state, lane)));
      for (int root = 0; root < count; root++) {
        double sum = lower.result().get(root, lane) + upper.result().get(root, lane);
        power[root] = source().reward(sum / 2);
      }
    }
  }
}
