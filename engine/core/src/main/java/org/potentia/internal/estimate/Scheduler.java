package org.potentia.internal.estimate;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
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
    var dispatcher = new Dispatcher(jobQueue, threads, sliceSeconds);
    try {
      jobQueue.watch();
      for (int thread = 0; thread < threads; thread++) {
        pool.execute(new WorkLoop(dispatcher, thread));
      }
      while (jobQueue.size() > 0 && !dispatcher.awaitEnd()) {
        jobQueue.watch();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } finally {
      dispatcher.stop(new CancellationException());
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
}
