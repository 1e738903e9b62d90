package org.potentia.internal.estimate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.StoppingRule.Goal;
import org.potentia.internal.lanes.SampleBlocks;

/**
 * Joins the results of a job's slices, which come in any order, to those of its first samples. A
 * tally can take a tenth of the heap, so none is copied, or made before it is needed.
 */
final class TallyMerger {
  private final Job job;

  // As in a checkpoint.
  private @Nullable Tally whole;
  private @Nullable PartialBlock begun;
  private @Nullable Tally rest;

  // Results that wait for earlier ones, by first sample.
  private final Map<Long, Tally> tallies = new HashMap<>();
  private final Map<Long, PartialBlock> pieces = new HashMap<>();

  private final Deque<Tally> spares = new ArrayDeque<>();
  private long samples;

  TallyMerger(Job job) {
    this.job = job;
  }

  /** Takes over the checkpoint's tallies. */
  TallyMerger(Job job, Checkpoint start) {
    this(job);
    whole = start.whole();
    begun = start.begun();
    rest = start.rest();
    samples = start.samples();
  }

  /** How many of the first samples are joined. */
  long samples() {
    return samples;
  }

  Tally whole() {
    if (whole == null) {
      whole = new Tally(job.quantities());
    }
    return whole;
  }

  boolean hasRest() {
    return rest != null;
  }

  Checkpoint checkpoint(Goal goal, double seconds) {
    return new Checkpoint(whole(), begun, rest, goal, seconds);
  }

  /** A tally that has been joined, for another slice to clear and use. */
  @Nullable Tally spare() {
    return spares.poll();
  }

  void add(long from, Tally tally) {
    tallies.put(from, tally);
  }

  void add(long from, PartialBlock piece) {
    pieces.put(from, piece);
  }

  /** Joins what no longer has to wait. */
  void join(long goal) {
    while (true) {
      Tally tally = tallies.remove(samples);
      PartialBlock piece = pieces.remove(samples);
      if (tally != null) {
        join(tally);
      } else if (piece != null) {
        join(piece, goal);
      } else {
        return;
      }
    }
  }

  private void join(Tally tally) {
    samples += tally.samples();
    if (Chunks.start(job, samples) != samples) {
      rest = tally;
    } else if (whole == null) {
      whole = tally;
    } else {
      whole.add(tally);
      spares.push(tally);
    }
  }

  private void join(PartialBlock piece, long goal) {
    spares.clear();
    long end = samples + piece.samples();
    if (begun == null) {
      begun = piece;
    } else {
      begun.add(piece);
    }
    if (SampleBlocks.start(end) == end) {
      begun.drainTo(whole(), job);
      begun = null;
    } else if (end == goal) {
      rest = new Tally(job.quantities());
      begun.drainTo(rest, job);
      begun = null;
    }
    samples = end;
  }

  /** Leaves one tally, of all the samples. */
  Tally settle() {
    spares.clear();
    if (rest != null && whole == null) {
      whole = rest;
    } else if (rest != null) {
      whole().add(rest);
    }
    rest = null;
    return whole();
  }
}
