package org.potentia.internal.theory;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.sample.PairedJob;
import org.potentia.model.BadInputException;
import org.potentia.table.Table;
import org.potentia.theory.ComparisonResult;
import org.potentia.theory.Measure;
import org.potentia.theory.Query;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.sample.Sampling;

/**
 * The means of a comparison's measures. Its table also has the theorems' verdicts and any vote,
 * which are no tallies, and so are found again by a run that resumes.
 */
public final class ComparisonJob implements Job {
  private final CompareRecipe recipe;
  private final Question question;
  private final Settings settings;
  private final PairedJob means;
  private final @Nullable Double gamma;
  private @Nullable List<ComparisonResult.Ballot> votes;

  ComparisonJob(CompareRecipe recipe, Subject subject, Question question) {
    this.recipe = recipe;
    this.question = question;
    this.settings = recipe.swapped();
    this.gamma = question.comparison.isRecurrent() ? null : settings.gamma();
    BadInputException.require(
        !recipe.query().nextPower() || measures().size() > 1,
        "--next-power needs --action, without --recurrent");
    RewardSource source = Planning.source(settings, subject.model());
    List<PairedComparison> paired =
        measures().stream().map(measure -> measure.planner().plan(settings, source)).toList();
    this.means = new PairedJob(paired, source, 1, false);
  }

  private List<Measure> measures() {
    return question.comparison.measures();
  }

  /** Counts the vote, if there is one. Otherwise {@link #table} does, on one thread. */
  public synchronized List<ComparisonResult.Ballot> vote(int threads, Monitor monitor) {
    Query query = recipe.query();
    String orbit = query.orbit();
    if (votes == null && orbit != null) {
      var sampling = new Sampling(settings, threads, asOneJob(monitor));
      Measure voted = measures().get(query.nextPower() ? 1 : 0);
      try {
        Poll poll =
            orbit.equals(Query.ORBIT_OF_REWARDS)
                ? voted.voteOfRewards(query.members(), query.fold(), sampling)
                : voted.vote(rewardVector(orbit), query.fold(), sampling);
        votes = List.of(new ComparisonResult.Ballot(voted.name(), gamma, poll));
      } catch (PastLimitException e) {
        throw new BadInputException(
            e.excess() + ", which is too many to list for this vote; drop --orbit", e);
      }
    }
    return votes == null ? List.of() : votes;
  }

  private static Monitor asOneJob(Monitor monitor) {
    return new Monitor() {
      @Override
      public void progress(long done, long expected) {
        monitor.progress(done, expected, 0, 1, Double.NaN);
      }
    };
  }

  private static double[] rewardVector(String text) {
    try {
      return Arrays.stream(text.split(",", -1)).mapToDouble(Numbers::parse).toArray();
    } catch (BadInputException e) {
      throw e.at("--orbit");
    }
  }

  public ComparisonResult result(Tally tally) {
    List<ComparisonResult.Mean> differences =
        IntStream.range(0, measures().size())
            .mapToObj(
                i ->
                    new ComparisonResult.Mean(
                        measures().get(i).name(), gamma, means.difference(tally, i)))
            .toList();
    boolean blank = tally.samples() == 0;
    return new ComparisonResult(
        question.comparison,
        settings.rewards(),
        recipe.withTheorems() && !blank ? question.verdicts() : List.of(),
        differences,
        blank ? List.of() : vote(1, Monitor.NONE));
  }

  @Override
  public Table table(Tally tally) {
    return result(tally).table();
  }

  @Override
  public List<String> notes() {
    return Stream.concat(question.notes.stream(), means.notes().stream()).toList();
  }

  @Override
  public RewardSource source() {
    return means.source();
  }

  @Override
  public int quantities() {
    return means.quantities();
  }

  @Override
  public int width() {
    return means.width();
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return means.newEvaluator();
  }

  @Override
  public double halfWidth(Tally tally) {
    return means.halfWidth(tally);
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return means.halfWidthFloor(tally);
  }

  @Override
  public Map<String, Object> method() {
    return means.method();
  }
}
