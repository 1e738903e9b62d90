package org.potentia.sweep;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Chunks;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.JobState;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.OffHeap;
import org.potentia.internal.store.Checkpoints;
import org.potentia.internal.store.Task;
import org.potentia.table.Table;

/** Estimates jobs' time and memory, from their first samples on one thread. */
final class Forecast {
  private static final List<String> COLUMNS =
      List.of("states", "method", "samples_left", "seconds", "memory_mb");

  /** Vector code is a hundred times slower until it is compiled. */
  private static final double WARM_UP_SECONDS = 1.5;

  private static final double SECONDS_FOR_ALL = 5;
  private static final double MAX_SECONDS_EACH = 0.1;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Combinations combinations;
  private final Checkpoints checkpoints;
  private final int threads;
  private final Set<String> warm = new HashSet<>();
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Forecast(Combinations combinations, Checkpoints checkpoints, int threads) {
    this.combinations = combinations;
    this.checkpoints = checkpoints;
    this.threads = threads;
  }

  void add(int index, Task task) throws IOException {
    Job job = task.job();
    JobState jobState = checkpoints.resume(task);
    long offHeapBefore = OffHeap.allocatedBytes();
    long before = THREADS.getCurrentThreadAllocatedBytes();
    var localWorker = new LocalWorker(job);
    long workspace = THREADS.getCurrentThreadAllocatedBytes() - before;
    long tallies = (threads + 1L) * Tally.bytes(job.quantities());

    long left = 0;
    double seconds = 0;
    if (!jobState.isComplete()) {
      var trial = new Tally(job.quantities());
      double secondsEach = time(task, localWorker, trial);
      left = Math.max(jobState.expected(), neededForPrecision(task, trial)) - jobState.done();
      seconds = secondsEach * (double) left / threads;
    }
    // Some batches are made only once a sample needs them.
    workspace += OffHeap.allocatedBytes() - offHeapBefore;
    long bytes = Subjects.bytes(task.subject().model()) + threads * workspace + tallies;
    List<@Nullable Object> row = new ArrayList<>(combinations.labels(index).values());
    int states = task.subject().model().mdp().stateCount();
    row.addAll(List.of(states, task.machinery(), left, seconds, Math.ceilDiv(bytes, 1_000_000)));
    rows.add(row);
  }

  /** The processor time of one sample, over the later half of a trial. */
  private double time(Task task, LocalWorker localWorker, Tally trial) {
    double budget =
        warm.add(task.machinery())
            ? WARM_UP_SECONDS
            : Math.min(MAX_SECONDS_EACH, SECONDS_FOR_ALL / combinations.size());
    long available = task.job().source().sampler().listed().orElse(Long.MAX_VALUE);
    double secondsEach = 0;
    for (int half = 0; half < 2; half++) {
      long start = THREADS.getCurrentThreadCpuTime();
      long samples = 0;
      double seconds = 0;
      while (seconds < budget / 2) {
        if (trial.samples() == available) {
          trial.clear();
        }
        long from = trial.samples();
        localWorker.tally(
            from, Math.min(available, Chunks.end(task.job(), from)), trial, BatchListener.NONE);
        samples += trial.samples() - from;
        seconds = (double) (THREADS.getCurrentThreadCpuTime() - start) / 1e9;
      }
      secondsEach = seconds / (double) samples;
    }
    return secondsEach;
  }

  private static long neededForPrecision(Task task, Tally trial) {
    double wanted = task.settings().precision().orElse(Double.NaN);
    double excess = Double.isNaN(wanted) ? 0 : task.job().halfWidth(trial) / wanted;
    return (long) ((double) trial.samples() * excess * excess);
  }

  Table table() {
    List<String> columns = new ArrayList<>(combinations.labels(0).keySet());
    columns.addAll(COLUMNS);
    return new Table(columns, rows);
  }
}
