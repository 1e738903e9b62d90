package org.potentia.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.potentia.estimate.Settings;
import org.potentia.internal.solver.Batch;

/** Drawing a batch of rewards into the lanes. */
public class Draw extends BatchBenchmark {
  @Param({"IID", "STRATIFIED"})
  public Settings.Sampling sampling = Settings.Sampling.AUTO;

  @Override
  Settings vary(Settings settings) {
    return settings.withSampling(sampling);
  }

  @Benchmark
  public Batch run(Counter counter) {
    return draw(counter);
  }
}
