package org.potentia.benchmarks;

import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.solver.catalogue.Solvers;

/** A benchmark of one batch after another. */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public abstract class BatchBenchmark extends WorkloadBenchmark {
  private Batch batch;
  private RewardFeed feed;
  private long next;

  /** The workload's settings with the benchmark's own parameter. */
  abstract Settings vary(Settings settings);

  @Override
  final void prepare(Subject subject, Settings workloads) {
    Settings settings = vary(workloads);
    RewardSource source = Planning.source(settings, subject.model());
    Problem problem = Planning.problem(settings, subject.structure(), source);
    batch = Solvers.plan(settings.solver(), problem).newBatch();
    feed = source.feed(batch.rewards(), subject.structure().stateOfRow());
  }

  /** Fills the batch with the next samples. */
  final Batch draw(Counter counter) {
    feed.fill(next);
    next += batch.rewards().width();
    counter.samples += batch.rewards().width();
    return batch;
  }
}
