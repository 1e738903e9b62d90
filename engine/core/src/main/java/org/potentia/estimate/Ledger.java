package org.potentia.estimate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Stopping.Goal;

/**
 * One job under way: hands out slices of its samples, and joins their tallies as they come back. A
 * slice is a run of chunks. Its length follows the clock, which cannot change a result, because
 * tallies add exactly. Thread-safe.
 */
public final class Ledger {
  /** A slice is at most this many times as long as the last one timed. */
  private static final int MOST_GROWTH = 8;

  /** Near a goal slices shrink, so that threads end together, but only to this share of full. */
  private static final double LEAST_SHARE = 1.0 / 64;

  /** Samples {@code from} to {@code to - 1}. */
  record Slice(long from, long to) {}

  private final Job job;
  private final Function<Tally, Goal> goals;
  private final double earlierSeconds;

  /** Unbroken runs of whole chunks, by first sample. The one at 0 is always there. */
  private final TreeMap<Long, Tally> runs = new TreeMap<>();

  private final Tally whole;
  private final Deque<Tally> spares = new ArrayDeque<>();
  private @Nullable Tally rest;
  private Goal goal;
  private long unclaimed;
  private long done;
  private long timedSamples;
  private double samplesPerSecond;
  private long startNanos;
  private long busyNanos;

  /**
   * @param start becomes part of the ledger; it must have no samples past its goal
   * @param goals gives the goal after one that has been reached
   */
  Ledger(Job job, Checkpoint start, Function<Tally, Goal> goals) {
    this.job = job;
    this.goals = goals;
    this.earlierSeconds = start.seconds();
    this.whole = start.whole();
    this.rest = start.rest();
    this.goal = start.goal();
    runs.put(0L, whole);
    done = start.samples();
    unclaimed = done;
    advance();
  }

  /** A job with nothing done. */
  public static Ledger fresh(Job job, Settings settings) {
    var empty = new Tally(job.quantities());
    Function<Tally, Goal> goals = tally -> Stopping.next(job, settings, tally);
    return new Ledger(job, new Checkpoint(empty, null, goals.apply(empty), 0), goals);
  }

  /**
   * Goes on from a checkpoint of the same job, or of one that differs only in its sample count or
   * kernel. Starts afresh if the checkpoint is of no use.
   */
  public static Ledger resume(Job job, Settings settings, Checkpoint saved) {
    Function<Tally, Goal> goals = tally -> Stopping.next(job, settings, tally);
    Goal goal = settings.precision().isPresent() ? saved.goal() : goals.apply(saved.whole());
    boolean reached = saved.samples() == goal.samples();
    long whole = saved.whole().samples();
    boolean aligned = Chunks.start(job, whole) == whole;
    boolean usable =
        reached
            ? aligned || goals.apply(saved.total()).samples() == goal.samples()
            : aligned && whole <= goal.samples();
    if (!usable) {
      return fresh(job, settings);
    }
    var start = new Checkpoint(saved.whole(), reached ? saved.rest() : null, goal, saved.seconds());
    return new Ledger(job, start, goals);
  }

  public synchronized boolean isComplete() {
    return done == goal.samples();
  }

  /** The samples tallied so far. */
  public synchronized long done() {
    return done;
  }

  /** The samples needed in all; only a forecast when sampling to a precision. */
  public synchronized long expected() {
    return goal.expected();
  }

  /** The wall time that the job has taken, in this run and earlier ones. */
  public synchronized double seconds() {
    return earlierSeconds + (double) busyNanos / 1e9;
  }

  /** What could be resumed from now. Later work does not change it. */
  public synchronized Checkpoint checkpoint() {
    return isComplete()
        ? new Checkpoint(whole, rest, goal, seconds())
        : new Checkpoint(whole.copy(), null, goal, seconds());
  }

  /** About so many seconds of work for one of so many threads; null if all is handed out. */
  synchronized @Nullable Slice claim(double seconds, int threads) {
    if (unclaimed == goal.samples()) {
      return null;
    }
    if (startNanos == 0) {
      startNanos = System.nanoTime();
    }
    long from = unclaimed;
    long boundary = Chunks.start(job, goal.samples());
    double full = samplesPerSecond * seconds;
    double fair = (double) (boundary - from) / (2.0 * threads);
    long length = (long) Math.clamp(fair, LEAST_SHARE * full, full);
    long last = from + Math.min(length, MOST_GROWTH * timedSamples);
    unclaimed = from == boundary ? goal.samples() : Math.min(boundary, Chunks.end(job, last));
    return new Slice(from, unclaimed);
  }

  /** An empty tally for a slice. They are reused, since each can take megabytes. */
  Tally blank() {
    Tally spare;
    synchronized (this) {
      spare = spares.poll();
    }
    if (spare == null) {
      return new Tally(job.quantities());
    }
    spare.clear();
    return spare;
  }

  /** Takes over a slice's tally, and says whether that completed the job. */
  synchronized boolean handIn(Slice slice, Tally tally, long nanos) {
    timedSamples = slice.to - slice.from;
    samplesPerSecond = (double) timedSamples * 1e9 / (double) Math.max(1, nanos);
    busyNanos = System.nanoTime() - startNanos;
    done += timedSamples;
    if (Chunks.start(job, slice.to) == slice.to) {
      join(slice, tally);
    } else {
      rest = tally;
    }
    advance();
    return isComplete();
  }

  private void join(Slice slice, Tally tally) {
    Tally after = runs.remove(slice.to);
    if (after != null) {
      tally.add(after);
      spares.push(after);
    }
    Map.Entry<Long, Tally> before = runs.floorEntry(slice.from);
    if (before != null && before.getKey() + before.getValue().samples() == slice.from) {
      before.getValue().add(tally);
      spares.push(tally);
    } else {
      runs.put(slice.from, tally);
    }
  }

  /** Sets the next goal, if this one is reached and is not the last. */
  private void advance() {
    if (isComplete()) {
      goal = goals.apply(checkpoint().total());
      if (!isComplete()) {
        rest = null;
        done = whole.samples();
        unclaimed = done;
      }
    }
  }
}
