package org.potentia.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.potentia.model.BadInputException;

/**
 * Threads that work through one job's chunks on a fork/join pool. They share nothing that they
 * write but the number of the next chunk. Interrupting the calling thread cancels the work.
 */
public final class Team implements AutoCloseable {
  private static final int MOST_THREADS = 4096;
  private static final long REPORT_MILLIS = 100;

  private final Job job;
  private final Monitor monitor;
  private final ForkJoinPool pool;
  private final @Nullable Tallier[] talliers;
  private final AtomicLong nextSample = new AtomicLong();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  public Team(Job job, int threads, Monitor monitor) {
    this.job = job;
    this.monitor = monitor;
    this.talliers = new Tallier[checkThreads(threads)];
    this.pool = new ForkJoinPool(threads);
  }

  /** Returns a thread count that is in range, and refuses any other. */
  public static int checkThreads(int threads) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new BadInputException("--threads " + threads + ": give from 1 to " + MOST_THREADS);
    }
    return threads;
  }

  /** Samples as far as the settings ask, from the first sample on. */
  public Tally complete(Settings settings) {
    var total = new Tally(job.quantities());
    Stopping.Goal goal = Stopping.next(job, settings, total);
    while (total.samples() < goal.samples()) {
      long expected = goal.expected();
      extend(total, goal.samples(), done -> monitor.progress(done, expected));
      goal = Stopping.next(job, settings, total);
    }
    monitor.progress(total.samples(), total.samples());
    return total;
  }

  /**
   * Adds to a tally of the first samples, which must end at a chunk boundary, until it has {@code
   * to}. After an exception neither the tally nor the team is of any use.
   *
   * @param progress told the number of samples begun, a few times a second
   */
  public void extend(Tally total, long to, LongConsumer progress) {
    nextSample.set(total.samples());
    List<ForkJoinTask<Tally>> shares = new ArrayList<>();
    for (long at = total.samples(); at < to && shares.size() < talliers.length; ) {
      at = Chunks.end(job, at);
      int member = shares.size();
      Tally tally = member == 0 ? total : new Tally(job.quantities());
      shares.add(ForkJoinTask.adapt(() -> work(member, to, tally)));
    }
    shares.forEach(pool::execute);
    try {
      for (ForkJoinTask<Tally> share : shares) {
        while (!share.quietlyJoin(REPORT_MILLIS, TimeUnit.MILLISECONDS)) {
          progress.accept(Math.min(to, nextSample.get()));
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new CancellationException("interrupted"));
    }
    switch (failure.get()) {
      case null -> shares.stream().skip(1).forEach(share -> total.add(share.join()));
      case Error error -> throw error;
      case RuntimeException exception -> throw exception;
      default -> throw new IllegalStateException(failure.get());
    }
  }

  /** The passes over the model that the threads have made together. */
  public double sweeps() {
    double sweeps = 0;
    for (Tallier tallier : talliers) {
      sweeps += tallier == null ? 0 : tallier.meter().sweeps();
    }
    return sweeps;
  }

  /** Stops any work, at the end of a batch. */
  @Override
  public void close() {
    failure.compareAndSet(null, new CancellationException("closed"));
    pool.close();
  }

  private Tally work(int member, long to, Tally tally) {
    var watch =
        new Monitor() {
          @Override
          public void measured(Meter meter, long firstSample, int lanes) {
            if (failure.get() != null) {
              throw new CancellationException();
            }
            monitor.measured(meter, firstSample, lanes);
          }
        };
    try {
      Tallier tallier = talliers[member];
      if (tallier == null) {
        tallier = new Tallier(job);
        talliers[member] = tallier;
      }
      for (long from = claim(); from < to; from = claim()) {
        tallier.tally(from, Math.min(to, Chunks.end(job, from)), tally, watch);
      }
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    return tally;
  }

  private long claim() {
    return nextSample.getAndUpdate(from -> Chunks.end(job, from));
  }
}
