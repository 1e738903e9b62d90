package org.potentia.internal.run;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.potentia.model.Mdp;
import org.potentia.store.Status;

/** How far each job of a run has come, in a few bytes for each. Thread-safe. */
final class Progress {
  /** The rate is that of about this share of the time so far. */
  private static final double RECENT = 0.25;

  private static final long LEAST_NANOS = 1_000_000_000;

  private final long[] done;
  private final long[] expected;

  /** What a sample costs, relative to those of other jobs. */
  private final float[] weights;

  private final BitSet finished = new BitSet();
  private final SortedMap<Integer, String> failures = new TreeMap<>();

  /** The work that was done by some recent times, the earliest first. */
  private final Deque<Reading> readings = new ArrayDeque<>();

  private final LongSupplier clock;
  private long firstNanos;

  private record Reading(long nanos, double work) {}

  /** The clock gives nanoseconds. */
  Progress(int jobs, LongSupplier clock) {
    this.clock = clock;
    done = new long[jobs];
    expected = new long[jobs];
    weights = new float[jobs];
  }

  /**
   * Guesses a sample's cost. Where moves are random, sweeps were seen to grow as the horizon to the
   * power 2/3, and γ = 1 to cost about as much as 0.999.
   */
  synchronized void weigh(int job, Mdp mdp, double gamma) {
    double horizon = 1 / Math.max(1e-3, 1 - gamma);
    weights[job] =
        (float) (mdp.transitionCount() * Math.pow(horizon, mdp.isDeterministic() ? 0.1 : 2.0 / 3));
  }

  synchronized void update(int job, long samples, long expectedSamples) {
    if (!failures.containsKey(job)) {
      done[job] = samples;
      expected[job] = expectedSamples;
    }
  }

  synchronized void finish(int job) {
    finished.set(job);
  }

  synchronized void fail(int job, String message) {
    failures.put(job, message);
    expected[job] = done[job];
  }

  /** The jobs that have neither finished nor failed. */
  synchronized int[] pending() {
    var pending = new BitSet();
    pending.set(0, done.length);
    pending.andNot(finished);
    failures.keySet().forEach(pending::clear);
    return pending.stream().toArray();
  }

  synchronized Status status() {
    double samples = 0;
    double allSamples = 0;
    double work = 0;
    double workLeft = 0;
    for (int job = 0; job < done.length; job++) {
      samples += (double) done[job];
      allSamples += (double) expected[job];
      work += weights[job] * (double) done[job];
      workLeft += weights[job] * (double) (expected[job] - done[job]);
    }
    List<String> messages = new ArrayList<>(failures.values());
    return new Status(
        done.length,
        finished.cardinality(),
        (long) samples,
        (long) allSamples,
        secondsFor(workLeft, work),
        messages,
        Instant.now());
  }

  /**
   * By the recent rate. That forgets the warm-up, and earlier jobs, whose weights say less about
   * those to come than the latest do.
   */
  private double secondsFor(double workLeft, double work) {
    long now = clock.getAsLong();
    if (readings.isEmpty()) {
      firstNanos = now;
    }
    double window = Math.max(LEAST_NANOS, RECENT * (double) (now - firstNanos));
    if (readings.isEmpty()
        || (work > readings.getLast().work && now - readings.getLast().nanos > window / 4)) {
      readings.add(new Reading(now, work));
    }
    Reading from = readings.removeFirst();
    while (readings.size() > 1 && now - readings.getFirst().nanos > window) {
      from = readings.removeFirst();
    }
    readings.addFirst(from);
    double seconds = (double) (now - from.nanos) / 1e9;
    return work > from.work ? seconds * workLeft / (work - from.work) : Double.NaN;
  }
}
