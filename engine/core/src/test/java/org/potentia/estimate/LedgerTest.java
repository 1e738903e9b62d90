package org.potentia.estimate;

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
import org.potentia.estimate.Ledger.Slice;
import org.potentia.format.Models;
import org.potentia.solver.Problem;

class LedgerTest {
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

  private static Ledger restarted(Ledger ledger, Job job, Settings settings) throws IOException {
    List<Checkpoint> shown = new ArrayList<>();
    ledger.show(shown::add);
    return Ledger.resume(job, settings, shown.getFirst());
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
    var tallier = new Tallier(job);
    var random = new Random(Double.hashCode(goal));
    Ledger ledger = Ledger.fresh(job, settings);
    List<Slice> out = new ArrayList<>();
    while (!ledger.isComplete()) {
      Slice claimed = ledger.claim(random.nextInt(3) * 1e-3, 1 + random.nextInt(8));
      if (claimed != null) {
        out.add(claimed);
      }
      if (claimed == null || out.size() > random.nextInt(8)) {
        ledger.fulfil(out.remove(random.nextInt(out.size())), tallier, Monitor.NONE);
      }
      if (random.nextInt(20) == 0) {
        ledger = restarted(ledger, job, settings);
        out.clear();
      }
    }
    var inOrder = new Tally(job.quantities());
    tallier.tally(0, ledger.done(), inOrder, Monitor.NONE);
    assertArrayEquals(bytes(inOrder), bytes(ledger.settle()));
    try (var team = new Team(job, 3, Monitor.NONE)) {
      assertArrayEquals(bytes(inOrder), bytes(team.complete(settings)));
    }
  }

  @Test
  void piecesAddUpToTheirBlocks() {
    Settings settings = Settings.DEFAULT.withGamma(0.5);
    Job job = job(settings);
    var whole = new Tally(job.quantities());
    var pieced = new Tally(job.quantities());
    new Tallier(job).tally(0, 20_001, whole, Monitor.NONE);
    new Tallier(inPieces(job)).tally(0, 20_001, pieced, Monitor.NONE);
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
    var tallier = new Tallier(job);
    Ledger ledger = Ledger.fresh(job, settings);
    while (ledger.done() < 20_000) {
      long before = ledger.done();
      ledger.fulfil(requireNonNull(ledger.claim(0, 1)), tallier, Monitor.NONE);
      ledger = restarted(ledger, job, settings);
      assertEquals(before + job.width(), ledger.done());
    }
  }

  @Test
  void resultsDoNotPileUpBehindASlowSlice() {
    Settings settings = Settings.DEFAULT.withGamma(0.5);
    Job job = job(settings);
    var tallier = new Tallier(job);
    Ledger ledger = Ledger.fresh(job, settings);
    Slice slow = requireNonNull(ledger.claim(0, 1));
    long ahead = 0;
    for (Slice slice = ledger.claim(0, 1); slice != null; slice = ledger.claim(0, 1)) {
      ledger.fulfil(slice, tallier, Monitor.NONE);
      ahead = slice.to();
    }
    assertTrue(ahead < 20_000);
    ledger.fulfil(slow, tallier, Monitor.NONE);
    assertEquals(ahead, ledger.done());
    assertNotNull(ledger.claim(0, 1));
  }
}
