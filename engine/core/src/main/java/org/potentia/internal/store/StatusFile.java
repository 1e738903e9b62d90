package org.potentia.internal.store;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import org.potentia.store.Status;

/** A {@link Status} as {@code status.json} holds it. */
public final class StatusFile {
  private StatusFile() {}

  static SafeFiles.Content of(Status status) {
    Map<String, Object> json = Members.versioned();
    json.put("jobs", status.jobs());
    json.put("finished_jobs", status.finishedJobs());
    json.put("samples", status.samples());
    json.put("expected_samples", status.expectedSamples());
    json.put("seconds_left", status.secondsLeft());
    json.put("failures", status.failures());
    json.put("updated", status.updated().toString());
    return SafeFiles.json(json);
  }

  public static Status read(Members json) {
    try {
      return new Status(
          (int) json.whole("jobs"),
          (int) json.whole("finished_jobs"),
          json.whole("samples"),
          json.whole("expected_samples"),
          json.number("seconds_left"),
          json.texts("failures"),
          Instant.parse(json.text("updated")));
    } catch (DateTimeParseException _) {
      throw json.damaged("updated");
    }
  }
}
