package org.potentia.theory;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.concurrent.ForkJoinPool;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Orbit;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.sample.Sampling;
import org.potentia.theory.vote.Vote;

/**
 * One quantity in which two sides are compared. It is judged exactly among their listed options
 * where that is affordable, and otherwise by the vector solver.
 */
public final class Measure {
  /** Above this {@link ExactComparison#cost}, the solver judges a sample faster. */
  private static final long DEAR = 10_000;

  /** Bounds the default number of pushforwards to judge, with samples and transitions. */
  private static final double MEMBER_WORK = 2e9;

  private static final int LEAST_MEMBERS = 20;
  private static final int MAX_MEMBERS = 1000;

  private final String name;
  private final Model model;
  private final DoubleFunction<ExactComparison> comparison;
  private final Sampling.Planner planner;

  /** Whether the planner is the solver, even where the options can be listed. */
  private final boolean solved;

  private Measure(
      String name,
      Model model,
      DoubleFunction<ExactComparison> comparison,
      Sampling.Planner planner,
      boolean solved) {
    this.name = name;
    this.model = model;
    this.comparison = comparison;
    this.planner = planner;
    this.solved = solved;
  }

  /**
   * A quantity that only listed options give.
   *
   * @param comparison for a discount; may throw {@link PastLimitException}
   */
  static Measure listed(String name, Model model, DoubleFunction<ExactComparison> comparison) {
    Sampling.Planner exact =
        (settings, _) ->
            PairedComparison.of(comparison.apply(settings.gamma()), model.mdp().stateCount());
    return new Measure(name, model, comparison, exact, false);
  }

  /** The same quantity, which the solver finds too. */
  Measure solvedBy(Sampling.Planner solver) {
    return new Measure(name, model, comparison, solver, true);
  }

  /** The same quantity, which the solver finds where the options are too many, for some rewards. */
  Measure orPastLimit(Sampling.Planner solver, Predicate<RewardSampler> suits) {
    Sampling.Planner either =
        (settings, source) -> {
          try {
            return planner.plan(settings, source);
          } catch (PastLimitException e) {
            if (!suits.test(source.sampler())) {
              throw e;
            }
            return solver.plan(settings, source);
          }
        };
    return new Measure(name, model, comparison, either, false);
  }

  /** Such as {@code power}: the column of {@code estimate} that holds it, where there is one. */
  public String name() {
    return name;
  }

  /** Both sides' means under the settings' rewards, and their paired difference. */
  public Difference difference(Sampling sampling) {
    return sampling.difference(planner, Planning.source(sampling.settings(), model));
  }

  /**
   * The vote of a reward vector's orbit.
   *
   * @param reward one for each of the model's states
   * @param fold the n of the n-fold claim; 1 for ≥most
   */
  public Poll vote(double[] reward, int fold, Sampling sampling) {
    checkFold(fold);
    if (reward.length != model.mdp().stateCount() || !Double.isFinite(spread(reward))) {
      throw new BadInputException(
          "--orbit has %d rewards; give a finite one for each of the %d states, in the order of their table"
              .formatted(reward.length, model.mdp().stateCount()));
    }
    ExactComparison listed;
    try {
      listed = comparison.apply(sampling.settings().gamma());
    } catch (PastLimitException e) {
      return sampling.poll(planner, reward, fold);
    }
    if (Vote.isAffordable(listed, Orbit.of(reward))) {
      try (var pool = new ForkJoinPool(sampling.threads())) {
        return Poll.exact(pool.submit(() -> Vote.of(listed, reward)).join(), fold);
      }
    }
    PairedComparison paired = PairedComparison.of(listed, reward.length);
    return sampling.poll(solved && listed.cost() > DEAR ? planner : (_, _) -> paired, reward, fold);
  }

  /**
   * The vote of the orbit of the settings' reward distribution.
   *
   * @param members the most pushforwards to judge; by default fewer on larger models
   */
  public Poll voteOfRewards(@Nullable Long members, int fold, Sampling sampling) {
    checkFold(fold);
    if (members != null && members < 1) {
      throw new BadInputException("--members " + members + ": give 1 or more");
    }
    RewardSource source = Planning.source(sampling.settings(), model);
    double work =
        (double) Planning.sampleCount(sampling.settings(), source) * model.mdp().transitionCount();
    long most =
        members != null
            ? members
            : Math.clamp((long) (MEMBER_WORK / work), LEAST_MEMBERS, MAX_MEMBERS);
    return sampling.poll(planner, source, most, fold);
  }

  /** The fastest way to score samples. It may throw {@link PastLimitException}. */
  public Sampling.Planner planner() {
    return planner;
  }

  private static double spread(double[] reward) {
    DoubleSummaryStatistics extremes = Arrays.stream(reward).summaryStatistics();
    return extremes.getMax() - extremes.getMin();
  }

  private static void checkFold(int fold) {
    if (fold < 1) {
      throw new BadInputException("--fold " + fold + ": give 1 or more");
    }
  }
}
