package org.potentia.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.potentia.estimate.Settings;
import org.potentia.internal.solver.Batch;
import org.potentia.solver.catalogue.Solvers;

/** Each solver on fresh rewards; {@link Draw} gives the share of drawing them. */
public class Solve extends BatchBenchmark {
  /** Propagation applies only to some workloads, where auto chooses it. */
  @Param({
    "auto",
    "jacobi",
    "gauss-seidel",
    "accelerated",
    "continuation",
    "relative",
    "topological",
    "modified-policy-iteration",
    "policy-iteration"
  })
  public String solver = "";

  @Override
  Settings vary(Settings settings) {
    return settings.withSolver(Solvers.named(solver));
  }

  @Benchmark
  public double run(Counter counter) {
    Batch batch = draw(counter);
    return batch.solve(batch.rewards().width());
  }
}
