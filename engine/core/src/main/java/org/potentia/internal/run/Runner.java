package org.potentia.internal.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.JobQueue;
import org.potentia.internal.estimate.JobState;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.estimate.Worker;
import org.potentia.internal.store.Checkpoints;
import org.potentia.internal.store.RunFolder;
import org.potentia.internal.store.Task;
import org.potentia.store.Status;

/**
 * Takes numbered jobs from their checkpoints to their ends, saving as it goes and when it is
 * stopped. It holds only the jobs that are under way.
 */
public final class Runner {
  private static final Duration STATUS_PAUSE = Duration.ofSeconds(2);

  /** The jobs, and what becomes of their results. Called from several threads. */
  public interface Jobs {
    Task task(int index);

    void finished(int index, FinishedJob finished) throws IOException;

    /** Returns a message for a job that failed, so that the others go on; or throws. */
    default String failed(int index, Throwable cause) {
      throw Scheduler.unchecked(cause);
    }

    /**
     * Called a few times a second by the thread that started the run, once the jobs that were
     * finished before have been reported.
     */
    default void watch() throws IOException {}
  }

  private final int count;
  private final Session session;
  private final Checkpoints checkpoints;
  private final Progress progress;
  private final BitSet stored = new BitSet();
  private final Map<Integer, Underway> underway = new ConcurrentHashMap<>();
  private double earlierSeconds;
  private volatile long firstNanos;
  private volatile long lastNanos;

  public Runner(int count, Session session, Checkpoints checkpoints) {
    this.count = count;
    this.session = session;
    this.checkpoints = checkpoints;
    this.progress = new Progress(count, System::nanoTime);
  }

  /** Looks up how far a job has come. Every job is enlisted or failed before {@link #run}. */
  public void enlist(int index, Task task) throws IOException {
    task.job().notes().forEach(session.notes());
    JobState jobState = checkpoints.resume(task);
    update(index, jobState);
    progress.weigh(index, task.subject().model().mdp(), task.settings().gamma());
    stored.set(index, jobState.isComplete());
    earlierSeconds += jobState.seconds();
  }

  private void update(int index, JobState jobState) {
    progress.update(index, jobState.done(), jobState.expected());
  }

  /** Whether earlier runs have finished every job. */
  public boolean isStored() {
    return stored.cardinality() == count;
  }

  /** Counts the jobs that earlier runs finished as done, in place of a {@link #run}. */
  public void skipStored() {
    stored.stream().forEach(progress::finish);
  }

  /** Makes the checkpoints of all finished jobs last. */
  public void flush() throws IOException {
    checkpoints.flush();
  }

  /** Gives up a job. */
  public void fail(int index, String message) {
    progress.fail(index, message);
    session.notes().accept(message);
  }

  /**
   * Reports the jobs that were finished before, and then does the others.
   *
   * @param folder where to keep {@code status.json}, if anywhere
   */
  public void run(Jobs jobs, @Nullable RunFolder folder) throws IOException {
    int[] restored = IntStream.of(progress.pending()).filter(stored::get).toArray();
    schedule(new Round(restored, jobs, folder, () -> {}), session.workerPool().here());
    IORunnable watcher =
        () -> {
          jobs.watch();
          session.workerPool().watch(session.notes());
        };
    schedule(new Round(progress.pending(), jobs, folder, watcher), session.workerPool());
    checkpoints.flush();
  }

  public Status status() {
    underway.forEach((index, job) -> update(index, job.jobState));
    return progress.status();
  }

  /**
   * The wall time from the first draw to the last tally, with that of the work that was resumed.
   */
  public double seconds() {
    return earlierSeconds + (double) Math.max(0, lastNanos - firstNanos) / 1e9;
  }

  private void schedule(Round round, WorkerPool workerPool) throws IOException {
    if (round.size() == 0) {
      return;
    }
    try (var scheduler = new Scheduler(workerPool.threads(), workerPool.slice())) {
      try {
        scheduler.run(round);
      } catch (RuntimeException | OutOfMemoryError e) {
        round.salvage(e);
        throw e;
      }
    }
  }

  /** Some of the jobs, and the chores that go with running them. */
  private final class Round implements JobQueue {
    private final int[] indices;
    private final Jobs jobs;
    private final @Nullable RunFolder folder;
    private final IORunnable watcher;
    private final RateLimit saving =
        new RateLimit(session.checkpointPause(), session.checkpointPause(), 0);
    private final RateLimit reporting = new RateLimit(Duration.ZERO, STATUS_PAUSE, 0);

    Round(int[] indices, Jobs jobs, @Nullable RunFolder folder, IORunnable watcher) {
      this.indices = indices;
      this.jobs = jobs;
      this.folder = folder;
      this.watcher = watcher;
    }

    @Override
    public int size() {
      return indices.length;
    }

    @Override
    public Assignment open(int position) {
      int index = indices[position];
      Task task = jobs.task(index);
      try {
        var job = new Underway(jobs, index, task, checkpoints.resume(task));
        underway.put(index, job);
        return job;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void failed(int position, Throwable cause) {
      if (cause instanceof UncheckedIOException || cause instanceof CancellationException) {
        throw Scheduler.unchecked(cause);
      }
      int index = indices[position];
      fail(index, jobs.failed(index, cause));
      underway.remove(index);
    }

    @Override
    public void watch() {
      Status now = status();
      session
          .monitor()
          .progress(
              now.samples(),
              now.expectedSamples(),
              now.finishedJobs(),
              now.jobs(),
              now.secondsLeft());
      try {
        saving.whenDue(this::save);
        reporting.whenDue(this::report);
        watcher.run();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /**
     * Saves what it can. Where the disk caused the stop, its first complaint is the one to keep.
     */
    void salvage(Throwable stop) throws IOException {
      try {
        save();
        report();
      } catch (IOException e) {
        if (!(stop instanceof UncheckedIOException)) {
          throw e;
        }
      }
    }

    private void save() throws IOException {
      if (folder != null) {
        for (Underway job : underway.values()) {
          job.save();
        }
        checkpoints.flush();
      }
    }

    private void report() throws IOException {
      if (folder != null) {
        folder.writeStatus(status());
      }
    }
  }

  private final class Underway implements JobQueue.Assignment {
    private final Jobs jobs;
    private final int index;
    private final Task task;
    private final JobState jobState;

    private long saved;

    Underway(Jobs jobs, int index, Task task, JobState jobState) {
      this.jobs = jobs;
      this.index = index;
      this.task = task;
      this.jobState = jobState;

      this.saved = jobState.done();
    }

    @Override
    public JobState jobState() {
      return jobState;
    }

    @Override
    public Worker worker(int thread) {
      Worker worker = session.workerPool().worker(task);
      if (firstNanos == 0) {
        firstNanos = System.nanoTime();
      }
      return worker;
    }

    @Override
    public BatchListener listener() {
      return checkpoints.listener(task);
    }

    @Override
    public void left(int thread) {
      session
          .notes()
          .accept("using fewer threads, since the memory does not hold all their batches");
    }

    synchronized void save() throws IOException {
      long done = jobState.done();
      if (done > saved) {
        checkpoints.save(task, jobState);
        saved = done;
      }
    }

    @Override
    public void finish() {
      lastNanos = System.nanoTime();
      try {
        save();
        Tally tally = jobState.settle();
        task.job().findings(tally).forEach(session.notes());
        jobs.finished(
            index, new FinishedJob(task, tally, task.job().table(tally), jobState.seconds()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      update(index, jobState);
      progress.finish(index);
      underway.remove(index);
    }
  }
}
