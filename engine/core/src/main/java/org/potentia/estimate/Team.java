package org.potentia.estimate;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Threads that work through one job. Interrupting the calling thread cancels the work. */
public final class Team implements AutoCloseable {
  private final Job job;
  private final Monitor monitor;
  private final Scheduler scheduler;
  private final @Nullable Tallier[] talliers;

  public Team(Job job, int threads, Monitor monitor) {
    this.job = job;
    this.monitor = monitor;
    this.scheduler = new Scheduler(threads, Scheduler.LOCAL_SLICE);
    this.talliers = new Tallier[threads];
  }

  /** Samples as far as the settings ask, from the first sample on. */
  public Tally complete(Settings settings) {
    Ledger ledger = Ledger.fresh(job, settings);
    scheduler.run(new OneJob(ledger, () -> monitor.progress(ledger.done(), ledger.expected())));
    monitor.progress(ledger.done(), ledger.done());
    return ledger.settle();
  }

  /**
   * Adds to a tally of the first samples, which must end at a chunk boundary, until it has {@code
   * to}. After an exception neither the tally nor the team is of any use.
   *
   * @param progress told the number of samples done, a few times a second
   */
  public void extend(Tally total, long to, LongConsumer progress) {
    Ledger ledger = Ledger.extending(job, total, to);
    scheduler.run(new OneJob(ledger, () -> progress.accept(ledger.done())));
    ledger.settle();
  }

  /** The passes over the model that the threads have made together. */
  public double sweeps() {
    double sweeps = 0;
    for (Tallier tallier : talliers) {
      sweeps += tallier == null ? 0 : tallier.meter().sweeps();
    }
    return sweeps;
  }

  @Override
  public void close() {
    scheduler.close();
  }

  private final class OneJob implements Agenda, Agenda.Assignment {
    private final Ledger ledger;
    private final Runnable report;

    OneJob(Ledger ledger, Runnable report) {
      this.ledger = ledger;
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
    public Ledger ledger() {
      return ledger;
    }

    @Override
    public Worker worker(int thread) {
      Tallier tallier = talliers[thread];
      if (tallier == null) {
        tallier = new Tallier(job);
        talliers[thread] = tallier;
      }
      return tallier;
    }

    @Override
    public void left(int thread) {
      talliers[thread] = null;
    }

    @Override
    public Monitor monitor() {
      return monitor;
    }
  }
}
