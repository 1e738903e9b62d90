package org.potentia.internal.estimate;

import org.jspecify.annotations.Nullable;

/**
 * All that a job has achieved.
 *
 * @param whole the first samples, up to a chunk boundary, from which any longer run can go on
 * @param begun the first pieces of the next chunk, until the goal is reached
 * @param rest the part of a chunk that completes the goal, once the goal is reached
 * @param seconds the wall time that it has taken
 */
public record Checkpoint(
    Tally whole,
    @Nullable PartialBlock begun,
    @Nullable Tally rest,
    StoppingRule.Goal goal,
    double seconds) {
  long samples() {
    return whole.samples()
        + (begun == null ? 0 : begun.samples())
        + (rest == null ? 0 : rest.samples());
  }
}
