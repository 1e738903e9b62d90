package org.potentia.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.JobThreads;
import org.potentia.internal.estimate.Planning;
import org.potentia.table.Table;

/** A whole estimate on one thread: planning, drawing, solving, tallying and making the rows. */
@SuppressWarnings("NullAway.Init") // JMH calls prepare first.
public class Estimate extends WorkloadBenchmark {
  private static final long STATES_TIMES_SAMPLES = 100_000_000;

  private Subject subject;
  private Settings settings;

  @Override
  void prepare(Subject model, Settings given) {
    subject = model;
    settings = given.withSamples(STATES_TIMES_SAMPLES / model.model().mdp().stateCount());
  }

  @Benchmark
  public int run(Counter counter) {
    Job job = Recipe.of(settings).prepare(subject);
    try (var jobThreads = new JobThreads(job, 1, Monitor.NONE)) {
      Table table = job.table(jobThreads.complete(settings));
      counter.samples += Planning.sampleCount(settings, job.source());
      return table.rows().hashCode();
    }
  }
}
