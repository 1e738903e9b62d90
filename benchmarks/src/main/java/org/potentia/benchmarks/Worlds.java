package org.potentia.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.SampleBlocks;

/** Drawing, solving and tallying at γ = 0.99, on the worlds and the awkward shapes. */
@SuppressWarnings("NullAway.Init") // JMH calls load first.
public class Worlds extends ForkedBenchmark {
  /** One of those that {@code benchmarks/peers/run --write} writes, or any model's file. */
  @Param({
    "sokoban",
    "heading",
    "racetrack",
    "clock",
    "digraph",
    "ghost",
    "lake",
    "sideways",
    "triangles",
    "ring",
    "noisy-digraph",
    "forest",
    "river",
    "queue"
  })
  public String world = "";

  private LocalWorker worker;
  private Tally tally;

  /** From here on, blocks have their full size. */
  private long next = 1 << 20;

  @Setup
  public void load() {
    String file = world.contains(".") ? world : "benchmarks/target/worlds/" + world + ".csv";
    if (!Files.exists(Path.of(file))) {
      throw new IllegalStateException(file + " is missing; run benchmarks/peers/run --write");
    }
    Settings settings = Settings.DEFAULT.withGamma(0.99).withSampling(Settings.Sampling.IID);
    Job job = Recipe.of(settings).prepare(new Subject(Models.read(file)));
    worker = new LocalWorker(job);
    tally = new Tally(job.quantities());
  }

  @Benchmark
  public long run(Counter counter) {
    worker.tally(next, next + SampleBlocks.LARGEST, tally, BatchListener.NONE);
    next += SampleBlocks.LARGEST;
    counter.samples += SampleBlocks.LARGEST;
    return tally.samples();
  }
}
