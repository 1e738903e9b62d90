package org.potentia.internal.run;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.potentia.internal.estimate.JobState;
import org.potentia.store.Status;

/** How far each job of a run has come, in a few bytes for each. Thread-safe. */
final class Progress {
  private final long[] done;
  private final long[] expected;

  /** What a sample costs, relative to those of other jobs. */
  private final float[] weights;

  private final BitSet finished = new BitSet();
  private final SortedMap<Integer, String> failures = new TreeMap<>();
  private double firstWork = Double.NaN;
  private long firstNanos;

  Progress(int jobs) {
    done = new long[jobs];
    expected = new long[jobs];
    weights = new float[jobs];
  }

  synchronized void weigh(int job, float weight) {
    weights[job] = weight;
  }

  synchronized void update(int job, JobState jobState) {
    if (!failures.containsKey(job)) {
      done[job] = jobState.done();
      expected[job] = jobState.expected();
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

  /** The time left follows from the rate since the first call. */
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
    if (Double.isNaN(firstWork)) {
      firstWork = work;
      firstNanos = System.nanoTime();
    }
    double seconds = (double) (System.nanoTime() - firstNanos) / 1e9;
    List<String> messages = new ArrayList<>(failures.values());
    return new Status(
        done.length,
        finished.cardinality(),
        (long) samples,
        (long) allSamples,
        work > firstWork ? seconds * workLeft / (work - firstWork) : Double.NaN,
        messages,
        Instant.now());
  }
}
