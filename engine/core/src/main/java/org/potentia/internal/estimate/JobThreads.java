package org.potentia.internal.estimate;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;

/** Threads that work through one job. Interrupting the calling thread cancels the work. */
public final class JobThreads implements AutoCloseable {
  private final Job job;
  private final Monitor monitor;
  private final BatchListener listener;
  private final Scheduler scheduler;
  private final @Nullable LocalWorker[] workers;

  public JobThreads(Job job, int threads, Monitor monitor) {
    this(job, threads, monitor, BatchListener.NONE);
  }

  JobThreads(Job job, int threads, Monitor monitor, BatchListener listener) {
    this.job = job;
    this.listener = listener;
    this.monitor = monitor;
    this.scheduler = new Scheduler(threads, Scheduler.LOCAL_SLICE);
    this.workers = new LocalWorker[threads];
  }

  /** Samples as far as the settings ask, from the first sample on. */
  public Tally complete(Settings settings) {
    JobState jobState = JobState.fresh(job, settings);
    scheduler.run(
        new OneJob(jobState, () -> monitor.progress(jobState.done(), jobState.expected())));
    monitor.progress(jobState.done(), jobState.done());
    return jobState.settle();
  }

  /**
   * Adds to a tally of the first samples, which must end at a chunk boundary, until it has {@code
   * to}. After an exception neither the tally nor this object is of any use.
   *
   * @param progress told the number of samples done, a few times a second
   */
  public void extend(Tally total, long to, LongConsumer progress) {
    JobState jobState = JobState.extending(job, total, to);
    scheduler.run(new OneJob(jobState, () -> progress.accept(jobState.done())));
    jobState.settle();
  }

  /** The passes over the model that the threads have made together. */
  public double sweeps() {
    double sweeps = 0;
    for (LocalWorker localWorker : workers) {
      sweeps += localWorker == null ? 0 : localWorker.evaluator().sweeps();
    }
    return sweeps;
  }

  @Override
  public void close() {
    scheduler.close();
  }

  private final class OneJob implements JobQueue, JobQueue.Assignment {
    private final JobState jobState;
    private final Runnable report;

    OneJob(JobState jobState, Runnable report) {
      this.jobState = jobState;
      this.report = report;
    }

    @Override
    public int size() {
      return 1;
    }

    @Override
    public Assignment open(int index) {
      return this;
    }

    @Override
    public void watch() {
      report.run();
    }

    @Override
    public JobState jobState() {
      return jobState;
    }

    @Override
    public Worker worker(int thread) {
      LocalWorker localWorker = workers[thread];
      if (localWorker == null) {
        localWorker = new LocalWorker(job);
        workers[thread] = localWorker;
      }
      return localWorker;
    }

    @Override
    public void left(int thread) {
      workers[thread] = null;
    }

    @Override
    public BatchListener listener() {
      return listener;
    }
  }
}
