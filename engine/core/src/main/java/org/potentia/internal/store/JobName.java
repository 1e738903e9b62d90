package org.potentia.internal.store;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Identifies a job.
 *
 * @param series a hash of all that decides each sample's results: the model and the settings
 * @param samples how far along that series the job goes; 0 if a precision decides
 */
public record JobName(String series, long samples) {
  private static final Pattern FORM = Pattern.compile("(\\p{XDigit}{32})-(\\d{1,18})");

  static Optional<JobName> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? Optional.of(new JobName(parts.group(1), Long.parseLong(parts.group(2))))
        : Optional.empty();
  }

  /** Whether this job has all of the other's samples. */
  public boolean covers(JobName other) {
    return series.equals(other.series) && samples >= other.samples;
  }

  @Override
  public String toString() {
    return series + "-" + samples;
  }
}
