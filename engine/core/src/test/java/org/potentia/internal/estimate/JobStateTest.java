package org.potentia.internal.estimate;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.estimate.JobState.Slice;
import org.potentia.internal.solver.Problem;

class JobStateTest {
  private static byte[] bytes(Tally tally) throws IOException {
    var bytes = new ByteArrayOutputStream();
    tally.writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  /** A job with the shortest pieces, as if its model were huge. */
  private static Job inPieces(Job job) {
    InvocationHandler handler =
        (_, method, arguments) ->
            method.getName().equals("piece") ? job.width() : method.invoke(job, arguments);
    return (Job)
        Proxy.newProxyInstance(Job.class.getClassLoader(), new Class<?>[] {Job.class}, handler);
  }

  private static Job job(Settings settings) {
    return Recipe.of(settings).prepare(new Subject(Models.read("grid:9x9")));
  }

  private static JobState restarted(JobState jobState, Job job, Settings settings)
      throws IOException {
    List<Checkpoint> shown = new ArrayList<>();
    jobState.show(shown::add);
    return JobState.resume(job, settings, shown.getFirst());
  }

  /** The oracle is one pass over the samples, in order. */
  @ParameterizedTest
  @CsvSource({
    "1, false",
    "17, false",
    "1024, false",
    "5003, false",
    "20000, false",
    "0.002, false",
    "17, true",
    "5003, true",
    "4128, true",
    "20000, true",
    "0.002, true"
  })
  void anySlicesInAnyOrderWithAnyRestartsGiveTheSameTally(double goal, boolean pieces)
      throws IOException {
    Settings base = Settings.DEFAULT.withGamma(0.5);
    Settings settings = goal < 1 ? base.withPrecision(goal) : base.withSamples((long) goal);
    Job job = pieces ? inPieces(job(settings)) : job(settings);
    var localWorker = new LocalWorker(job);
    var random = new Random(Double.hashCode(goal));
    JobState jobState = JobState.fresh(job, settings);
    List<Slice> out = new ArrayList<>();
    while (!jobState.isComplete()) {
      Slice claimed = jobState.claim(random.nextInt(3) * 1e-3, 1 + random.nextInt(8));
      if (claimed != null) {
        out.add(claimed);
      }
      if (claimed == null || out.size() > random.nextInt(8)) {
        jobState.fulfil(out.remove(random.nextInt(out.size())), localWorker, BatchListener.NONE);
      }
      if (random.nextInt(20) == 0) {
        jobState = restarted(jobState, job, settings);
        out.clear();
      }
    }
    var inOrder = new Tally(job.quantities());
    localWorker.tally(0, jobState.done(), inOrder, BatchListener.NONE);
    assertArrayEquals(bytes(inOrder), bytes(jobState.settle()));
    try (var jobThreads = new JobThreads(job, 3, Monitor.NONE)) {
      assertArrayEquals(bytes(inOrder), bytes(jobThreads.complete(settings)));
    }
  }

  @Test
  void piecesAddUpToTheirBlocks() {
    Settings settings = Settings.DEFAULT.withGamma(0.5);
    Job job = job(settings);
    var whole = new Tally(job.quantities());
    var pieced = new Tally(job.quantities());
    new LocalWorker(job).tally(0, 20_001, whole, BatchListener.NONE);
    new LocalWorker(inPieces(job)).tally(0, 20_001, pieced, BatchListener.NONE);
    assertEquals(whole.errorBound(), pieced.errorBound());
    assertEquals(whole.degreesOfFreedom(), pieced.degreesOfFreedom());
    for (int quantity = 0; quantity < job.quantities(); quantity++) {
      assertEquals(whole.mean(quantity), pieced.mean(quantity), Problem.TALLY_ERROR);
      assertEquals(whole.standardError(quantity), pieced.standardError(quantity), 1e-9);
    }
  }

  @Test
  void aSlowJobLosesOnlyThePieceUnderWay() throws IOException {
    Settings settings = Settings.DEFAULT.withGamma(0.5);
    Job job = inPieces(job(settings));
    var localWorker = new LocalWorker(job);
    JobState jobState = JobState.fresh(job, settings);
    while (jobState.done() < 20_000) {
      long before = jobState.done();
      jobState.fulfil(requireNonNull(jobState.claim(0, 1)), localWorker, BatchListener.NONE);
      jobState = restarted(jobState, job, settings);
      assertEquals(before + job.width(), jobState.done());
    }
  }

  @Test
  void resultsDoNotPileUpBehindASlowSlice() {
    Settings settings = Settings.DEFAULT.withGamma(0.5);
    Job job = job(settings);
    var localWorker = new LocalWorker(job);
    JobState jobState = JobState.fresh(job, settings);
    Slice slow = requireNonNull(jobState.claim(0, 1));
    long ahead = 0;
    for (Slice slice = jobState.claim(0, 1); slice != null; slice = jobState.claim(0, 1)) {
      jobState.fulfil(slice, localWorker, BatchListener.NONE);
      ahead = slice.to();
    }
    assertTrue(ahead < 20_000);
    jobState.fulfil(slow, localWorker, BatchListener.NONE);
    assertEquals(ahead, jobState.done());
    assertNotNull(jobState.claim(0, 1));
  }
}
