package org.potentia.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Agenda;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Scheduler;
import org.potentia.estimate.Worker;
import org.potentia.store.Checkpoints;
import org.potentia.store.RunFolder;
import org.potentia.store.Status;
import org.potentia.store.Task;

/**
 * Takes numbered jobs from their checkpoints to their ends, saving as it goes and when it is
 * stopped. It holds only the jobs that are under way.
 */
public final class Runner {
  private static final Duration STATUS_PAUSE = Duration.ofSeconds(2);

  /** The jobs, and what becomes of their results. Called from several threads. */
  public interface Jobs {
    Task task(int index);

    void finished(int index, Task task, Checkpoint result) throws IOException;

    /** Returns a message for a job that failed, so that the others go on; or throws. */
    default String failed(int index, Throwable cause) {
      throw Scheduler.unchecked(cause);
    }

    /** Called a few times a second by the thread that started the run. */
    default void watch() throws IOException {}
  }

  private final Jobs jobs;
  private final Session session;
  private final Checkpoints checkpoints;
  private final @Nullable RunFolder folder;
  private final Progress progress;
  private final Map<Integer, Underway> underway = new ConcurrentHashMap<>();
  private double earlierSeconds;
  private volatile long firstNanos;
  private volatile long lastNanos;

  /**
   * @param folder where to keep {@code status.json}, if anywhere
   */
  public Runner(
      int count, Jobs jobs, Session session, Checkpoints checkpoints, @Nullable RunFolder folder) {
    this.jobs = jobs;
    this.session = session;
    this.checkpoints = checkpoints;
    this.folder = folder;
    this.progress = new Progress(count);
  }

  /**
   * Looks up what is stored of a job, and reports it if it is finished. Call before {@link #run}.
   */
  public void enlist(int index, Task task) throws IOException {
    Ledger ledger = checkpoints.resume(task);
    progress.update(index, ledger);
    progress.weigh(index, task.subject().model().mdp().transitionCount());
    if (ledger.done() > 0) {
      Checkpoint stored = ledger.checkpoint();
      earlierSeconds += stored.seconds();
      if (ledger.isComplete()) {
        jobs.finished(index, task, stored);
        progress.finish(index);
      }
    }
  }

  /** Gives up a job, in place of enlisting it or later. */
  public void fail(int index, Throwable cause) {
    String message = jobs.failed(index, cause);
    progress.fail(index, message);
    session.notes().accept(message);
  }

  /** Does the jobs that are left. */
  public void run() throws IOException {
    Workforce workforce = session.workforce();
    try (var scheduler = new Scheduler(workforce.threads(), workforce.slice())) {
      try {
        scheduler.run(new Pending(progress.pending()));
      } catch (RuntimeException | OutOfMemoryError e) {
        salvage(e);
        throw e;
      }
    }
  }

  public Status status() {
    underway.forEach((index, job) -> progress.update(index, job.ledger));
    return progress.status();
  }

  /**
   * The wall time from the first draw to the last tally, with that of the work that was resumed.
   */
  public double seconds() {
    return earlierSeconds + (double) Math.max(0, lastNanos - firstNanos) / 1e9;
  }

  private void salvage(Throwable stop) throws IOException {
    try {
      saveAll();
      if (folder != null) {
        folder.writeStatus(status());
      }
    } catch (IOException e) {
      if (!(stop instanceof UncheckedIOException)) {
        throw e;
      }
    }
  }

  private void saveAll() throws IOException {
    for (Underway job : underway.values()) {
      job.save();
    }
  }

  private final class Pending implements Agenda {
    private final int[] indices;
    private final Pace saving = new Pace(session.checkpointPause(), session.checkpointPause(), 0);
    private final Pace reporting = new Pace(Duration.ZERO, STATUS_PAUSE, 0);

    Pending(int[] indices) {
      this.indices = indices;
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
        var job = new Underway(index, task, checkpoints.resume(task));
        underway.put(index, job);
        return job;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void failed(int position, Throwable cause) {
      if (cause instanceof UncheckedIOException io) {
        throw io;
      }
      fail(indices[position], cause);
      underway.remove(indices[position]);
    }

    @Override
    public void watch() {
      Status status = status();
      session.progress().accept(status);
      try {
        if (folder != null) {
          RunFolder place = folder;
          saving.whenDue(Runner.this::saveAll);
          reporting.whenDue(() -> place.writeStatus(status));
        }
        jobs.watch();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private final class Underway implements Agenda.Assignment {
    private final int index;
    private final Task task;
    private final Ledger ledger;
    private final Monitor monitor;
    private long saved;

    Underway(int index, Task task, Ledger ledger) {
      this.index = index;
      this.task = task;
      this.ledger = ledger;
      this.monitor = checkpoints.monitor(task);
      this.saved = ledger.done();
    }

    @Override
    public Ledger ledger() {
      return ledger;
    }

    @Override
    public Worker worker(int thread) {
      Worker worker = session.workforce().worker(task);
      if (firstNanos == 0) {
        firstNanos = System.nanoTime();
      }
      return worker;
    }

    @Override
    public Monitor monitor() {
      return monitor;
    }

    synchronized void save() throws IOException {
      if (ledger.done() > saved) {
        Checkpoint checkpoint = ledger.checkpoint();
        checkpoints.save(task, checkpoint);
        saved = checkpoint.samples();
      }
    }

    @Override
    public void finish() {
      lastNanos = System.nanoTime();
      try {
        save();
        jobs.finished(index, task, ledger.checkpoint());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      progress.update(index, ledger);
      progress.finish(index);
      underway.remove(index);
    }
  }
}
