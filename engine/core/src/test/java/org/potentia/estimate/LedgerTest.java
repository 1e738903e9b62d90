package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.estimate.Ledger.Slice;
import org.potentia.format.Models;

class LedgerTest {
  private static byte[] bytes(Tally tally) throws IOException {
    var bytes = new ByteArrayOutputStream();
    tally.writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  /** The oracle is one pass over the samples, in order. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 17, 1024, 5003, 20_000, 0.002})
  void anySlicesInAnyOrderWithAnyRestartsGiveTheSameTally(double goal) throws IOException {
    Settings base = Settings.DEFAULT.withGamma(0.5);
    Settings settings = goal < 1 ? base.withPrecision(goal) : base.withSamples((long) goal);
    Job job = Recipe.of(settings).prepare(new Subject(Models.read("grid:9x9")));
    var tallier = new Tallier(job);
    var random = new Random(Double.hashCode(goal));
    Ledger ledger = Ledger.fresh(job, settings);
    List<Slice> out = new ArrayList<>();
    while (!ledger.isComplete()) {
      Slice claimed = ledger.claim(1, 1 + random.nextInt(8));
      if (claimed != null) {
        out.add(claimed);
      }
      if (claimed == null || out.size() > random.nextInt(8)) {
        Slice slice = out.remove(random.nextInt(out.size()));
        Tally tally = ledger.blank();
        tallier.tally(slice.from(), slice.to(), tally, Monitor.NONE);
        ledger.handIn(slice, tally, 1L << (20 + random.nextInt(14)));
      }
      if (random.nextInt(20) == 0) {
        ledger = Ledger.resume(job, settings, ledger.checkpoint());
        out.clear();
      }
    }
    try (var team = new Team(job, 3, Monitor.NONE)) {
      assertEquals(team.complete(settings).samples(), ledger.done());
    }
    var inOrder = new Tally(job.quantities());
    tallier.tally(0, ledger.done(), inOrder, Monitor.NONE);
    assertArrayEquals(bytes(inOrder), bytes(ledger.checkpoint().total()));
  }
}
