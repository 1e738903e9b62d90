package org.potentia.store;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.potentia.internal.store.Members;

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

  /** Of a run that is one finished step, with no samples to count. */
  public static Status finished() {
    return new Status(1, 1, 1, 1, Double.NaN, List.of(), Instant.now());
  }

  /** The time is kept to the second. */
  public Status {
    updated = updated.truncatedTo(ChronoUnit.SECONDS);
  }

  /** Whether every job has finished or failed. */
  public boolean isOver() {
    return finishedJobs + failures.size() == jobs;
  }

  public Map<String, Object> toJson() {
    Map<String, Object> json = Members.versioned();
    json.put("jobs", jobs);
    json.put("finished_jobs", finishedJobs);
    json.put("samples", samples);
    json.put("expected_samples", expectedSamples);
    json.put("seconds_left", secondsLeft);
    json.put("failures", failures);
    json.put("updated", updated.toString());
    return json;
  }

  public static Status from(Members json) {
    return new Status(
        (int) json.whole("jobs"),
        (int) json.whole("finished_jobs"),
        json.whole("samples"),
        json.whole("expected_samples"),
        json.number("seconds_left"),
        json.texts("failures"),
        updated(json));
  }

  private static Instant updated(Members json) {
    try {
      return Instant.parse(json.text("updated"));
    } catch (DateTimeParseException _) {
      throw json.damaged("updated");
    }
  }
}
