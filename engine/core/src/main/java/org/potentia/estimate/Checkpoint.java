package org.potentia.estimate;

import org.jspecify.annotations.Nullable;

/**
 * All that a job has achieved.
 *
 * @param whole the first samples, up to a chunk boundary, from which any longer run can go on
 * @param rest the part of a chunk that completes the goal, once the goal is reached
 * @param seconds the wall time that it has taken
 */
public record Checkpoint(Tally whole, @Nullable Tally rest, Stopping.Goal goal, double seconds) {
  public long samples() {
    return whole.samples() + (rest == null ? 0 : rest.samples());
  }

  public Tally total() {
    if (rest == null) {
      return whole;
    }
    Tally total = whole.copy();
    total.add(rest);
    return total;
  }
}
