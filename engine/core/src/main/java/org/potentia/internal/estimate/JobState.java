package org.potentia.internal.estimate;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.StoppingRule.Goal;
import org.potentia.internal.lanes.SampleBlocks;

/**
 * One job under way: hands out slices of its samples, and takes in their results. A slice is a run
 * of chunks or, where a chunk takes too long, one {@link Job#piece piece} of it. That follows the
 * clock, which cannot change a result: tallies add exactly, and pieces are added in order.
 * Thread-safe.
 */
public final class JobState {
  /** A slice is at most this many times as long as the last one timed. */
  private static final int MAX_GROWTH = 8;

  /** Near a goal slices shrink, so that threads end together, but only to this share of full. */
  private static final double LEAST_SHARE = 1.0 / 64;

  /** A chunk that takes this many times as long as a slice should is handed out in pieces. */
  private static final int MAX_OVERRUN = 4;

  // Each thread can have one result that is not yet joined. Within these limits it can have more,
  // and so need not wait for a slower thread.
  private static final int MAX_UNJOINED_EACH = 16;
  private static final long MAX_UNJOINED_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** Where a result for each thread would take more than this, some threads wait. */
  private static final long MAX_WORKING_BYTES = Runtime.getRuntime().maxMemory() / 3;

  /** Samples {@code from} to {@code to - 1}. */
  record Slice(long from, long to, boolean isPiece) {}

  private final Job job;
  private final TallyMerger merger;
  private final Function<Tally, Goal> goals;
  private final double earlierSeconds;
  private final Deque<Slice> unjoined = new ArrayDeque<>();
  private Goal goal;
  private long unclaimed;
  private long timedSamples;
  private double samplesPerSecond;
  private long startNanos;
  private long busyNanos;

  /**
   * @param goals gives the goal after one that has been reached
   */
  private JobState(
      Job job, TallyMerger merger, Goal goal, double seconds, Function<Tally, Goal> goals) {
    this.job = job;
    this.merger = merger;
    this.goal = goal;
    this.goals = goals;
    this.earlierSeconds = seconds;
    this.unclaimed = merger.samples();
    advance();
  }

  /** A job with nothing done. */
  public static JobState fresh(Job job, Settings settings) {
    Function<Tally, Goal> goals = tally -> StoppingRule.next(job, settings, tally);
    return new JobState(job, new TallyMerger(job), goals.apply(new Tally(0)), 0, goals);
  }

  /** A job whose first samples are in the tally, to which it adds until that has {@code to}. */
  static JobState extending(Job job, Tally total, long to) {
    var goal = new Goal(to, to);
    var merger = new TallyMerger(job, new Checkpoint(total, null, null, goal, 0));
    return new JobState(job, merger, goal, 0, _ -> goal);
  }

  /**
   * Takes over a checkpoint of the same job, or of one that differs only in its sample count or
   * kernel. Starts afresh if the checkpoint is of no use.
   */
  public static JobState resume(Job job, Settings settings, Checkpoint saved) {
    Function<Tally, Goal> goals = tally -> StoppingRule.next(job, settings, tally);
    boolean counted = settings.precision().isEmpty();
    Goal goal = counted ? goals.apply(saved.whole()) : saved.goal();
    if (saved.samples() == goal.samples() && saved.begun() == null) {
      return new JobState(job, new TallyMerger(job, saved), goal, saved.seconds(), goals);
    }
    long whole = saved.whole().samples();
    if (Chunks.start(job, whole) != whole || whole > goal.samples()) {
      return fresh(job, settings);
    }
    if (!counted) {
      // Another kernel's goal can lie within one of this kernel's chunks.
      goal = new Goal(Chunks.end(job, goal.samples() - 1), goal.expected());
    }
    PartialBlock begun = saved.begun();
    boolean fits =
        begun != null && begun.samples() % job.piece() == 0 && saved.samples() < goal.samples();
    var start = new Checkpoint(saved.whole(), fits ? begun : null, null, goal, 0);
    return new JobState(job, new TallyMerger(job, start), goal, saved.seconds(), goals);
  }

  public synchronized boolean isComplete() {
    return done() == goal.samples();
  }

  /** The samples that a checkpoint would hold. */
  public synchronized long done() {
    return merger.samples();
  }

  /** The samples needed in all; only a forecast when sampling to a precision. */
  public synchronized long expected() {
    return goal.expected();
  }

  /** The wall time that the job has taken, in this run and earlier ones. */
  public synchronized double seconds() {
    return earlierSeconds + (double) busyNanos / 1e9;
  }

  /** Lends a checkpoint, to be written and not kept. It is no copy, so results wait meanwhile. */
  public synchronized void show(IOConsumer<Checkpoint> writer) throws IOException {
    writer.accept(merger.checkpoint(goal, seconds()));
  }

  /** The tally of a complete job. After this, the job has no checkpoint to {@link #show}. */
  public synchronized Tally settle() {
    return merger.settle();
  }

  /** About so many seconds of work for one of so many threads; null if there is none for now. */
  synchronized @Nullable Slice claim(double seconds, int threads) {
    if (unclaimed == goal.samples()) {
      return null;
    }
    Slice slice = next(samplesPerSecond * seconds, threads);
    long bytes =
        slice.isPiece ? PartialBlock.bytes(job.quantities()) : Tally.bytes(job.quantities());
    int affordable = Math.clamp(MAX_WORKING_BYTES / bytes, 1, threads);
    long room = Math.clamp(MAX_UNJOINED_BYTES / bytes, affordable, MAX_UNJOINED_EACH * threads);
    if (unjoined.size() >= room) {
      return null;
    }
    if (startNanos == 0) {
      startNanos = System.nanoTime();
    }
    unjoined.add(slice);
    unclaimed = slice.to;
    return slice;
  }

  /**
   * @param full the samples that fill a slice's time
   */
  private Slice next(double full, int threads) {
    long from = unclaimed;
    int block = SampleBlocks.size(from);
    if (block > job.piece() && (block > MAX_OVERRUN * full || SampleBlocks.start(from) != from)) {
      return new Slice(from, Math.min(from + job.piece(), goal.samples()), true);
    }
    long boundary = Chunks.start(job, goal.samples());
    if (from == boundary) {
      return new Slice(from, goal.samples(), false);
    }
    double fair = (double) (boundary - from) / (2.0 * threads);
    long length = (long) Math.clamp(fair, LEAST_SHARE * full, full);
    long last = from + Math.min(length, MAX_GROWTH * timedSamples);
    return new Slice(from, Math.min(boundary, Chunks.end(job, last)), false);
  }

  /** Has a claimed slice done, and says whether that completed the job. */
  boolean fulfil(Slice slice, Worker worker, BatchListener listener) {
    long start = System.nanoTime();
    if (slice.isPiece) {
      var piece = new PartialBlock(job.quantities());
      worker.sum(slice.from, slice.to, piece, listener);
      return handIn(slice, System.nanoTime() - start, () -> merger.add(slice.from, piece));
    }
    Tally tally = blank();
    worker.tally(slice.from, slice.to, tally, listener);
    return handIn(slice, System.nanoTime() - start, () -> merger.add(slice.from, tally));
  }

  private Tally blank() {
    Tally spare;
    synchronized (this) {
      spare = merger.spare();
    }
    if (spare == null) {
      return new Tally(job.quantities());
    }
    spare.clear();
    return spare;
  }

  private synchronized boolean handIn(Slice slice, long nanos, Runnable addition) {
    timedSamples = slice.to - slice.from;
    samplesPerSecond = (double) timedSamples * 1e9 / (double) Math.max(1, nanos);
    addition.run();
    merger.join(goal.samples());
    while (!unjoined.isEmpty() && unjoined.getFirst().to <= done()) {
      unjoined.removeFirst();
    }
    busyNanos = System.nanoTime() - startNanos;
    advance();
    return isComplete();
  }

  /** Sets the next goal, if this one is reached. Only a last one ends within a chunk. */
  private void advance() {
    if (isComplete() && !merger.hasRest()) {
      goal = goals.apply(merger.whole());
    }
  }
}
