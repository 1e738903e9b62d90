package org.potentia.theory.sample;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.JobThreads;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.internal.theory.sample.PairedJob;
import org.potentia.internal.theory.sample.Scorer;
import org.potentia.internal.theory.sample.Scorer.Call;
import org.potentia.internal.theory.sample.Scorer.Score;
import org.potentia.model.BadInputException;
import org.potentia.reward.Marginal;
import org.potentia.reward.RewardSampler;

/**
 * Runs paired comparisons. Results do not depend on the threads. Members with an {@code internal}
 * type in their signature are for the engine's own use.
 *
 * @param settings the discount, rewards, sample count, seed and solver
 * @param threads how many to use
 * @param monitor told of each run's progress
 */
public record Sampling(Settings settings, int threads, Monitor monitor) {
  /** In a vote, the solver's error as a share of the reward range, unless the settings give one. */
  private static final double VOTE_TOLERANCE = 1e-9;

  private static final long FIRST_LOOK = 1024;
  private static final int GROWTH = 8;

  /** A vote looks at many members several times each, so it asks for more than a 95% interval. */
  private static final double DECISIVE_ERRORS = 5;

  /**
   * Makes a paired comparison, with a solver's plan if it needs one, for rewards on this source's
   * scale.
   */
  public interface Planner {
    PairedComparison plan(Settings settings, RewardSource source);
  }

  /** On all processors, unwatched. */
  public Sampling(Settings settings) {
    this(settings, Runtime.getRuntime().availableProcessors(), Monitor.NONE);
  }

  /** The mean scores under the source, and their paired difference. */
  public Difference difference(Planner planner, RewardSource source) {
    var job = new PairedJob(planner.plan(settings, source), source, 1, false);
    try (var jobThreads = new JobThreads(job, threads, monitor)) {
      return job.difference(jobThreads.complete(settings), 0);
    }
  }

  /**
   * The vote of a reward vector's orbit: of all of it, or of as many members as there are samples.
   */
  public Poll poll(Planner planner, double[] reward, int fold) {
    var unlimited =
        new RewardSource(new OrbitSampler(reward, Long.MAX_VALUE), settings.seed(), false);
    var members = new OrbitSampler(reward, Planning.sampleCount(settings, unlimited));
    RewardSource source = sourceOf(members);
    return poll(new PairedJob(planForVote(planner, source), source, fold, true), members, threads);
  }

  /**
   * The vote of a distribution's orbit. Each member is a pushforward, judged by its mean
   * difference.
   */
  public Poll poll(Planner planner, RewardSource source, long mostMembers, int fold) {
    List<Marginal> marginals = source.sampler().marginals();
    if (marginals.isEmpty()) {
      throw new BadInputException(
          "--orbit rewards needs rewards that are drawn independently for each state, as in"
              + " 'uniform;pit=uniform(-1,0)'; or give --orbit one reward vector");
    }
    // Numbering the distributions makes their orbit that of a vector.
    Map<Marginal, Integer> numbers = new HashMap<>();
    double[] numbered =
        marginals.stream()
            .mapToDouble(marginal -> numbers.computeIfAbsent(marginal, _ -> numbers.size()))
            .toArray();
    var members = new OrbitSampler(numbered, mostMembers);
    PairedComparison paired = planForVote(planner, source);
    RandomBits bits = sourceOf(members).bits(LaneType.SCALAR);
    Scorer byMeans =
        (member, _, scores) -> {
          RewardSampler pushed = source.sampler().permuted(inverse(members.member(bits, member)));
          scores[0] = new Score(0, 0, call(new PairedJob(paired, source.with(pushed), 1, true)));
          return 0;
        };
    return poll(
        new PairedJob(
            new PairedComparison(1, true, paired.method, _ -> byMeans),
            sourceOf(members),
            fold,
            true),
        members,
        1);
  }

  private Poll poll(PairedJob job, OrbitSampler members, int judges) {
    var tally = new Tally(job.quantities());
    try (var jobThreads = new JobThreads(job, judges, monitor)) {
      jobThreads.extend(
          tally, members.samples(), done -> monitor.progress(done, members.samples()));
    }
    return job.poll(tally, members.orbit().size());
  }

  /** Samples until the mean difference is clear. It is a tie only if every sample is one. */
  private Call call(PairedJob job) {
    long most = Planning.sampleCount(settings, job.source());
    var tally = new Tally(job.quantities());
    try (var jobThreads = new JobThreads(job, threads, Monitor.NONE)) {
      for (long goal = FIRST_LOOK; tally.samples() < most; goal *= GROWTH) {
        jobThreads.extend(tally, Math.min(goal, most), _ -> {});
        Difference means = job.difference(tally, 0);
        Interval lead = means.difference();
        if (Math.abs(lead.mean()) > DECISIVE_ERRORS * lead.standardError() + means.errorBound()
            && (lead.low() > 0 || lead.high() < 0)) {
          return lead.mean() > 0 ? Call.GREATER : Call.LESS;
        }
      }
    }
    return job.vote(tally).equal() == tally.samples() ? Call.EQUAL : Call.UNDECIDED;
  }

  private static int[] inverse(int[] permutation) {
    int[] inverse = new int[permutation.length];
    for (int state = 0; state < permutation.length; state++) {
      inverse[permutation[state]] = state;
    }
    return inverse;
  }

  private RewardSource sourceOf(OrbitSampler members) {
    return new RewardSource(members, settings.seed(), false);
  }

  private PairedComparison planForVote(Planner planner, RewardSource source) {
    return planner.plan(settings.withDefaultTolerance(VOTE_TOLERANCE), source);
  }
}
