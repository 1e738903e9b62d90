package org.potentia.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * How far a run has come.
 *
 * @param expectedSamples of all jobs together; only a forecast when sampling to a precision
 * @param secondsLeft NaN until there is a rate to go by
 * @param failures a message for each job that has failed
 */
public record Status(
    int jobs,
    int finishedJobs,
    long samples,
    long expectedSamples,
    double secondsLeft,
    List<String> failures,
    Instant updated) {

  /** The time is kept to the second. */
  public Status {
    updated = updated.truncatedTo(ChronoUnit.SECONDS);
  }

  /** Whether every job has finished or failed. */
  public boolean isOver() {
    return finishedJobs + failures.size() == jobs;
  }
}
