package org.potentia.internal.estimate;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Settings;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.agent.NoisyLongRuns;
import org.potentia.internal.solver.agent.Policies;
import org.potentia.internal.solver.agent.Trajectories;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Model;
import org.potentia.solver.PolicyGenerator;

/**
 * A job that follows each sample's policy from a start, and estimates probabilities. Each has two
 * quantities: what it surely is, and after all of those, that with the remainder which undecided
 * calls or an unfinished solve leave.
 */
public abstract class PlayJob extends PlannedJob {
  private static final double DEFAULT_TOLERANCE = 1e-4;

  /** Keeps the walks' random numbers apart from the rewards'. */
  private static final long WALKS = 0x77616c6b73L;

  final PlayedModel played;
  private final PolicyGenerator agent;
  private final double tolerance;

  /** The job of the settings' table, whose rows are about the model's states. */
  public static Job of(
      Model model, PlayedModel played, Settings settings, RewardSource source, Plan plan) {
    return settings.table() == Settings.Rows.VISITS
        ? new VisitsJob(model, played, settings, source, plan)
        : new EventsJob(model, played, settings, source, plan);
  }

  PlayJob(PlayedModel played, Settings settings, RewardSource source, Plan plan) {
    super(source, plan);
    this.played = played;
    agent = settings.agent().orElse(PolicyGenerator.OPTIMAL);
    Policies.check(agent, plan.problem());
    tolerance =
        Math.min(
            settings.tolerance().orElse(DEFAULT_TOLERANCE), settings.precision().orElse(1) / 10);
  }

  /** How many probabilities there are. */
  abstract int probabilities();

  @Override
  public final int quantities() {
    return 2 * probabilities();
  }

  final Interval probability(Means means, int index) {
    return OptimalCounts.probability(means, probabilities(), index)
        .widened(means.tally().errorBound())
        .within(0, 1);
  }

  @Override
  public final double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Interval.widest(probabilities(), index -> probability(means, index));
  }

  @Override
  public final double halfWidthFloor(Tally tally) {
    return tally.errorBound() + OptimalCounts.mostUndecided(tally, probabilities()) / 2;
  }

  @Override
  public final List<String> findings(Tally tally) {
    double remainder = OptimalCounts.mostUndecided(tally, probabilities());
    return remainder <= tolerance
        ? List.of()
        : List.of(
            String.format(
                Locale.ROOT,
                "at gamma %s, %.3g%% of play met an undecided call or could not be followed to its"
                    + " end. That counts by half in the estimates, so read their low and high%s",
                gamma(),
                100 * remainder,
                agent instanceof PolicyGenerator.Boltzmann
                    ? "; under a cold agent, reach is settled only --within some steps"
                    : ""));
  }

  /** Finds each batch's policies, and has a subclass follow them one by one. */
  abstract class Evaluator implements BatchEvaluator {
    private final Batch batch = plan().newBatch();
    private final RewardFeed feed =
        source().feed(batch.rewards(), batch.problem().structure().stateOfRow());
    private final Policies policies =
        Policies.of(agent, batch, source().scale(), 2.0 * played.structure().mdp().stateCount());
    private final NoisyLongRuns noisy =
        new NoisyLongRuns(policies, played.structure(), played.start());
    final Trajectories play =
        new Trajectories(played.structure(), played.start(), tolerance, noisy);
    private final List<Policy> byLane =
        IntStream.range(0, width()).mapToObj(policies::lane).map(played::following).toList();

    /** Listed rewards are not drawn again, so noise of ours would be all or most of their error. */
    private final boolean maySimulate =
        source().sampler().listed().isEmpty() && !source().sampler().isConstant();

    /** Measures the policy that {@link #play} follows, and returns a bound on the error. */
    abstract double follow(int lane);

    @Override
    public final double measure(long firstSample, int lanes) {
      feed.fill(firstSample);
      if (policies.needsValues()) {
        batch.solve(lanes);
      }
      policies.find(firstSample, lanes);
      long walks = HashCommon.murmurHash3(source().seed() ^ WALKS);
      double bound = 0;
      for (int lane = 0; lane < lanes; lane++) {
        long seed = HashCommon.murmurHash3(walks + firstSample + lane);
        noisy.takeUp(lane);
        play.follow(byLane.get(lane), maySimulate ? new SplitMix64(seed) : null);
        bound = Math.max(bound, follow(lane));
      }
      if (Double.isNaN(bound)) {
        throw new ArithmeticException("following play proved an error of " + bound);
      }
      return bound + Problem.TALLY_ERROR;
    }

    @Override
    public final double sweeps() {
      return batch.sweeps();
    }
  }
}
