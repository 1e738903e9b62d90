package org.potentia.internal.estimate;

import java.util.Locale;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
import org.potentia.reward.RewardSampler;

/**
 * Decides how far to sample. A run goes from goal to goal, and each goal follows from the tally at
 * the one before, so where it stops depends on neither the threads nor a clock.
 */
public final class StoppingRule {
  /** With fewer samples, a standard error is too rough to stop on. */
  private static final long FIRST_GOAL = 1024;

  private static final double LEAST_GROWTH = 1.05;
  private static final double MAX_GROWTH = 8;

  private StoppingRule() {}

  /**
   * How far to go next.
   *
   * @param samples where to look again; the tally's own count if the run is complete
   * @param expected the samples that the run will probably take in all
   */
  public record Goal(long samples, long expected) {}

  /** The goal after a tally that is empty, or that has just reached the previous goal. */
  public static Goal next(Job job, Settings settings, Tally tally) {
    RewardSampler sampler = job.source().sampler();
    if (settings.precision().isEmpty() || sampler.isConstant() || sampler.isExhaustive()) {
      long count = Planning.sampleCount(settings, job.source());
      return new Goal(count, count);
    }
    if (sampler.listed().isPresent()) {
      throw new BadInputException("--precision needs rewards that are drawn, not listed; drop it")
          .about("precision");
    }
    long done = tally.samples();
    if (done == 0) {
      return new Goal(FIRST_GOAL, FIRST_GOAL);
    }
    double wanted = settings.precision().getAsDouble();
    double halfWidth = job.halfWidth(tally);
    if (halfWidth <= wanted) {
      return new Goal(done, done);
    }
    double floor = job.halfWidthFloor(tally);
    double excess = (halfWidth - floor) / (wanted - floor);
    double needed = (double) done * Math.max(LEAST_GROWTH, excess * excess);
    if (floor >= wanted || needed > (double) Settings.MAX_SAMPLES) {
      throw unreachable(wanted, floor);
    }
    // Stratification gains as its blocks grow, and the widest of many intervals narrows as they
    // multiply. So an early forecast is too high: go part of the way, and look again.
    double step = Math.min(Math.max(needed / 2, Math.min(needed, 2.0 * done)), MAX_GROWTH * done);
    long goal = Chunks.end(job, (long) step - 1);
    return new Goal(goal, Math.max(goal, (long) needed));
  }

  private static BadInputException unreachable(double wanted, double floor) {
    String cause =
        floor >= wanted
            ? String.format(Locale.ROOT, "solving alone leaves an error of %.2g", floor)
            : "it would take more than 1e15 samples";
    return new BadInputException(
            "--precision " + wanted + " cannot be reached: " + cause + "; ask for a wider one")
        .about("precision");
  }
}
