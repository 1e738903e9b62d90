package org.potentia.internal.estimate;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.JobQueue.Assignment;
import org.potentia.internal.estimate.JobState.Slice;
import org.potentia.internal.lanes.NoRoomError;
import org.potentia.internal.lanes.OffHeap;
import org.potentia.model.BadInputException;

/**
 * Keeps a pool's threads busy on one huge job or on thousands of tiny ones. A thread takes a slice
 * of its last job, or else of the oldest that has one, or else opens the next job. So no more jobs
 * are open than there are threads. A thread that finds no memory for its workspace hands its slice
 * back and sits the job out, unless it is the last.
 */
public final class Scheduler implements AutoCloseable {
  /** Long enough that joining a tally costs nothing, and short enough to lose nothing by a stop. */
  public static final Duration LOCAL_SLICE = Duration.ofMillis(200);

  public static final int MAX_THREADS = 4096;

  private static final Duration WATCH_PAUSE = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private final int threads;
  private final double sliceSeconds;
  private final ForkJoinPool pool;

  public Scheduler(int threads, Duration slice) {
    this.threads = checkThreads(threads);
    this.sliceSeconds = (double) slice.toNanos() / 1e9;
    this.pool = new ForkJoinPool(threads);
  }

  /** Returns a thread count that is in range, and refuses any other. */
  public static int checkThreads(int threads) {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new BadInputException("--threads " + threads + ": give from 1 to " + MAX_THREADS)
          .about("threads");
    }
    return threads;
  }

  /**
   * Does every job. After an exception, each thread stops at the end of its batch.
   *
   * @throws CancellationException if the calling thread is interrupted
   */
  public void run(JobQueue jobQueue) {
    var round = new Round(jobQueue);
    try {
      jobQueue.watch();
      for (int thread = 0; thread < threads; thread++) {
        pool.execute(new Seat(round, thread));
      }
      while (jobQueue.size() > 0 && !round.awaitEnd()) {
        jobQueue.watch();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } finally {
      round.stop(new CancellationException());
    }
  }

  /** Waits briefly for threads that are still in a batch. They cannot keep the JVM alive. */
  @Override
  public void close() {
    pool.shutdown();
    try {
      pool.awaitTermination(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** For {@code throw unchecked(cause)}. */
  public static RuntimeException unchecked(Throwable cause) {
    if (cause instanceof Error error) {
      throw error;
    }
    return cause instanceof RuntimeException runtime ? runtime : new IllegalStateException(cause);
  }

  /** A job, from the moment that a thread begins to open it. */
  private static final class Entry {
    final int index;
    volatile @Nullable Assignment assignment;
    volatile boolean ended;

    Entry(int index) {
      this.index = index;
    }
  }

  /** A slice to tally; without one, a job to open. */
  private record Step(Entry entry, @Nullable Assignment assignment, @Nullable Slice slice) {}

  /** What the threads of one run share. Idle ones wait on it. */
  private final class Round {
    final JobQueue jobQueue;
    private final CountDownLatch end = new CountDownLatch(1);
    private final List<Entry> open = new ArrayList<>();
    private final Deque<Step> handedBack = new ArrayDeque<>();
    private int working = threads;
    private int opened;
    private int unfinished;
    volatile @Nullable Throwable stop;

    Round(JobQueue jobQueue) {
      this.jobQueue = jobQueue;
      this.unfinished = jobQueue.size();
    }

    synchronized @Nullable Step next(@Nullable Entry last) throws InterruptedException {
      while (stop == null && unfinished > 0) {
        handedBack.removeIf(step -> step.entry.ended);
        if (!handedBack.isEmpty()) {
          return handedBack.removeFirst();
        }
        Step step = last == null ? null : slice(last);
        for (int i = 0; step == null && i < open.size(); i++) {
          step = slice(open.get(i));
        }
        if (step != null) {
          return step;
        }
        if (opened < jobQueue.size()) {
          open.add(new Entry(opened++));
          return new Step(open.getLast(), null, null);
        }
        wait();
      }
      return null;
    }

    private @Nullable Step slice(Entry entry) {
      Assignment assignment = entry.assignment;
      if (assignment == null) {
        return null;
      }
      Slice slice = assignment.jobState().claim(sliceSeconds, working);
      return slice == null ? null : new Step(entry, assignment, slice);
    }

    /** Leaves a step to other threads, and waits for its job to end. False if there are none. */
    synchronized boolean sitOut(Step step) throws InterruptedException {
      if (working == 1) {
        return false;
      }
      working--;
      handedBack.add(step);
      notifyAll();
      while (stop == null && !step.entry.ended) {
        wait();
      }
      working++;
      return true;
    }

    synchronized boolean isAlone() {
      return working == 1;
    }

    synchronized void wake() {
      notifyAll();
    }

    /** True for the first caller only, who must then {@link #retire} the job. */
    synchronized boolean withdraw(Entry entry) {
      entry.ended = true;
      entry.assignment = null;
      return open.remove(entry);
    }

    synchronized void retire() {
      notifyAll();
      if (--unfinished == 0) {
        announceEnd();
      }
    }

    synchronized void stop(Throwable cause) {
      if (stop == null) {
        stop = cause;
      }
      announceEnd();
    }

    private synchronized void announceEnd() {
      notifyAll();
      end.countDown();
    }

    boolean awaitEnd() throws InterruptedException {
      boolean ended = end.await(WATCH_PAUSE.toMillis(), TimeUnit.MILLISECONDS);
      Throwable cause = stop;
      if (cause != null) {
        throw unchecked(cause);
      }
      return ended;
    }
  }

  /** One thread's part in a run. */
  private static final class Seat implements Runnable {
    private final Round round;
    private final int thread;
    private @Nullable Entry last;
    private @Nullable Worker worker;

    Seat(Round round, int thread) {
      this.round = round;
      this.thread = thread;
    }

    @Override
    public void run() {
      try {
        for (Step step = round.next(null); step != null; step = round.next(last)) {
          if (!step.entry.equals(last)) {
            last = step.entry;
            worker = null;
          }
          take(step);
        }
      } catch (InterruptedException | RuntimeException | Error e) {
        round.stop(e);
      }
    }

    private void take(Step step) throws InterruptedException {
      Entry entry = step.entry;
      boolean withdrawn = false;
      try {
        Assignment complete = advanceOrSitOut(step);
        if (complete != null && round.withdraw(entry)) {
          withdrawn = true;
          worker = null;
          complete.finish();
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        worker = null;
        withdrawn |= round.withdraw(entry);
        if (withdrawn && round.stop == null) {
          round.jobQueue.failed(entry.index, e);
        }
      }
      if (withdrawn) {
        round.retire();
      } else {
        round.wake();
      }
    }

    private @Nullable Assignment advanceOrSitOut(Step step) throws InterruptedException {
      while (true) {
        boolean alone = round.isAlone();

        try {
          return alone ? advance(step) : OffHeap.dispensably(() -> advance(step));
        } catch (OutOfMemoryError e) {
          // Where the heap ran out later than in making the worker, the slice may be half handed
          // in.
          if (alone || (worker != null && !(e instanceof NoRoomError))) {
            throw e;
          }
        }
        worker = null;
        if (step.assignment != null) {
          step.assignment.left(thread);
        }
        // The last thread tries again, now that the others have let go of their memory.
        if (round.sitOut(step)) {
          return null;
        }
      }
    }

    /** Returns the job if this step has completed it. */
    private @Nullable Assignment advance(Step step) {
      Assignment assignment = step.assignment;
      Slice slice = step.slice;
      if (assignment != null && slice != null) {
        return tally(step.entry, assignment, slice) ? assignment : null;
      }
      Assignment opened = round.jobQueue.open(step.entry.index);
      boolean complete = opened.jobState().isComplete();
      step.entry.assignment = opened;
      return complete ? opened : null;
    }

    private boolean tally(Entry entry, Assignment assignment, Slice slice) {
      if (worker == null) {
        worker = assignment.worker(thread);
      }
      BatchListener listener = assignment.listener();
      BatchListener watchful =
          (evaluator, firstSample, lanes) -> {
            if (round.stop != null || entry.ended) {
              throw new CancellationException();
            }
            listener.measured(evaluator, firstSample, lanes);
          };
      return assignment.jobState().fulfil(slice, worker, watchful);
    }
  }
}
