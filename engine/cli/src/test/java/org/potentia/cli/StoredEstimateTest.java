package org.potentia.cli;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.format.Models;
import org.potentia.internal.format.array.NpyHeader;
import org.potentia.internal.store.JobRecord;
import org.potentia.model.Grid;
import org.potentia.model.Model;
import org.potentia.store.StoredRun;
import org.potentia.testing.Folders;
import org.potentia.testing.Rows;

/** {@code estimate --out}. */
class StoredEstimateTest {
  private static final Path MODEL = Folders.dataset("fig1.csv");

  @TempDir Path out;

  private static Run estimate(Object model, String options) {
    return Run.of(
        Stream.concat(
                Stream.of("estimate", model, "--format=csv"), Stream.of(options.split(" ", -1)))
            .toArray());
  }

  private Run store(Object model, String options) {
    return estimate(model, options + " --out=" + out);
  }

  private DoubleBuffer array(String name, long... shape) throws IOException {
    byte[] bytes = Files.readAllBytes(out.resolve(name));
    byte[] header = NpyHeader.ofDoubles(shape);
    assertArrayEquals(header, Arrays.copyOf(bytes, header.length));
    DoubleBuffer numbers =
        ByteBuffer.wrap(bytes)
            .position(header.length)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asDoubleBuffer();
    assertEquals(Arrays.stream(shape).reduce(1, Math::multiplyExact), numbers.remaining());
    return numbers;
  }

  @Test
  void theFolderHoldsTheTableTheSettingsAndTheModel() throws IOException {
    Run run = store(MODEL, "--gamma=0.5,0.9 --samples=1001 --seed=3");
    assertEquals(run.out(), Files.readString(out.resolve("states.csv")));
    StoredRun stored = StoredRun.open(out);
    Model model = Models.read(MODEL.toString());
    assertEquals(model.hash(), stored.facts().get("model_hash"));
    assertEquals(1001L, stored.facts().get("samples"));
    assertEquals(List.of(0.5, 0.9), stored.settings().get("gamma"));
    assertEquals(3L, stored.settings().get("seed"));
    assertEquals(Rows.of(model.mdp()), Rows.of(stored.model().mdp().orElseThrow()));
    assertEquals(
        Double.valueOf(run.rows().get(3).getField("power")), stored.table().cell(3, "power"));
  }

  @Test
  void aGridKeepsItsDrawing(@TempDir Path folder) throws IOException {
    store(
        Files.writeString(folder.resolve("g.txt"), "x#G\n..\n"),
        "--walls=x --terminal=G --samples=9");
    Grid grid = StoredRun.open(out).model().grid().orElseThrow();
    assertEquals(
        List.of(Grid.WALL, 0, Grid.WALL),
        List.of(grid.state(0, 0), grid.state(0, 1), grid.state(1, 2)));
    assertTrue(grid.isTerminal(1));
  }

  @Test
  void aLongerRunReplacesAShorterAndEqualsAFreshOne() {
    store(MODEL, "--samples=2500");
    String longer = "--gamma=0.5,0.9 --samples=7001";
    assertEquals(estimate(MODEL, longer), store(MODEL, longer));
  }

  @Test
  void otherResultsAreReplacedOnlyWhenAsked() throws IOException {
    String first = store(MODEL, "--samples=100").out();
    for (String other : List.of("--samples=99", "--samples=100 --seed=1", "--table=actions")) {
      Run refused = store(MODEL, other);
      assertEquals(2, refused.status());
      assertTrue(refused.err().contains("--overwrite"), refused.err());
    }
    assertEquals(first, Files.readString(out.resolve("states.csv")));
    Run replaced = store(MODEL, "--samples=100 --table=actions --overwrite");
    assertEquals(replaced.out(), Files.readString(out.resolve("actions.csv")));
    assertFalse(Files.exists(out.resolve("states.csv")));
  }

  @Test
  void aDiscountListedTwiceCountsOnce() {
    assertEquals(
        estimate(MODEL, "--samples=9 --gamma=0.5,0"),
        store(MODEL, "--samples=9 --gamma=0.5,0,0.50,-0"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--samples=10", "--samples=9 --seed=1 --overwrite"})
  void aReportStaysOnlyBesideItsOwnResults(String other) throws IOException {
    store(MODEL, "--samples=9");
    Run.of("report", out, "--pictures=0");
    assertEquals("", store(MODEL, "--samples=9").err());
    assertTrue(Files.exists(out.resolve("report.html")));
    assertTrue(store(MODEL, other).err().contains("earlier"));
    assertFalse(Files.exists(out.resolve("report.html")));
    assertTrue(Files.exists(out.resolve("earlier/1/report.html")));
  }

  @Test
  void aDeletedTableIsWrittenAgain() throws IOException {
    String table = store(MODEL, "--samples=9").out();
    Files.delete(out.resolve("states.csv"));
    assertEquals(table, store(MODEL, "--samples=9").out());
    assertEquals(table, Files.readString(out.resolve("states.csv")));
  }

  @Test
  void aBenchIsStoredWithItsModelAndReplacedOnlyWhenAsked() {
    Object[] bench = {"bench", "grid:2x2", "--seconds=0.001", "--out", out, "--overwrite"};
    assertEquals(0, Run.of(Arrays.copyOf(bench, 5)).status());
    assertEquals("grid:2x2", StoredRun.open(out).model().source());
    assertTrue(Run.of("status", out).out().contains("finished"));
    assertEquals(2, Run.of(Arrays.copyOf(bench, 5)).status());
    assertEquals(2, store(MODEL, "--samples=9").status());
    assertEquals(0, Run.of(bench).status());
  }

  @Test
  void savedSamplesAreNotSolvedAgain(@TempDir Path fresh) throws IOException {
    store(MODEL, "--gamma=0.9 --samples=2500 --save-samples");
    List<JobRecord> jobs = StoredRun.open(out).jobs();
    store(MODEL, "--gamma=0.9 --samples=2500 --save-samples");
    assertEquals(jobs, StoredRun.open(out).jobs());

    // Solving again would wipe out this mark, on the first sample's POWER.
    byte[] marked = Files.readAllBytes(out.resolve("power.npy"));
    int header = NpyHeader.ofDoubles(1, 2500, 1).length;
    Arrays.fill(marked, header, header + Double.BYTES, (byte) 0);
    Files.write(out.resolve("power.npy"), marked);
    // Without the manifest, the mark goes unnoticed.
    Files.delete(out.resolve(".potentia-run.json"));
    String more = "--gamma=0.5,0.9 --samples=4001 --save-samples";
    Run extended = store(MODEL, more);
    assertEquals(estimate(MODEL, more + " --out=" + fresh), extended);
    assertEquals(-1, Files.mismatch(fresh.resolve("rewards.npy"), out.resolve("rewards.npy")));
    byte[] expected = Files.readAllBytes(fresh.resolve("power.npy"));
    int secondGamma = header + (expected.length - header) / 2;
    Arrays.fill(expected, secondGamma, secondGamma + Double.BYTES, (byte) 0);
    assertArrayEquals(expected, Files.readAllBytes(out.resolve("power.npy")));
  }

  @Test
  void aStoppedRunsSamplesServeALongerRunAndOutlastAShorter(@TempDir Path fresh)
      throws IOException {
    // A file in the way of the earlier results stops the run when it has solved every sample.
    store(MODEL, "--samples=9 --table=actions");
    Path whyUnsupported = Files.createFile(out.resolve("earlier"));
    assertNotEquals(0, store(MODEL, "--samples=2500 --save-samples --overwrite").status());
    Files.delete(whyUnsupported);
    // Solving again would wipe out this mark, on the first sample's POWER.
    Files.write(rawFolders().getFirst().resolve("power"), new byte[Double.BYTES], WRITE);

    assertEquals(0, store(MODEL, "--samples=9 --save-samples --overwrite").status());
    String more = "--samples=4001 --save-samples";
    assertEquals(estimate(MODEL, more + " --out=" + fresh), store(MODEL, more));
    byte[] expected = Files.readAllBytes(fresh.resolve("power.npy"));
    int header = NpyHeader.ofDoubles(1, 4001, 1).length;
    Arrays.fill(expected, header, header + Double.BYTES, (byte) 0);
    assertArrayEquals(expected, Files.readAllBytes(out.resolve("power.npy")));
    assertEquals(List.of(), rawFolders());
  }

  private List<Path> rawFolders() throws IOException {
    try (Stream<Path> files = Files.list(out.resolve("checkpoints"))) {
      return files.filter(Files::isDirectory).toList();
    }
  }

  @Test
  void whatAKilledRunWasWritingIsClearedAway() throws IOException {
    Path left = Files.createFile(out.resolve(".potentia-123456789012345678.partial"));
    assertEquals(0, store(MODEL, "--samples=9").status());
    assertFalse(Files.exists(left));
  }

  @ParameterizedTest
  @ValueSource(strings = {"power.npy", "rewards.npy"})
  void aMissingOrShortArrayIsWrittenAgain(String name) throws IOException {
    String options = "--samples=99 --save-samples";
    store(MODEL, options);
    Path file = out.resolve(name);
    byte[] whole = Files.readAllBytes(file);
    Files.delete(file);
    store(MODEL, options);
    assertArrayEquals(whole, Files.readAllBytes(file));
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    store(MODEL, options + " --overwrite");
    assertArrayEquals(whole, Files.readAllBytes(file));
  }

  @Test
  void aFolderThatCannotBeMadeIsRefusedWithTheCause() throws IOException {
    Files.createFile(out.resolve("checkpoints"));
    Run run = store(MODEL, "--samples=9");
    assertEquals(2, run.status());
    assertTrue(run.err().contains("checkpoints: a file is in the way"), run.err());
  }

  @Test
  void savedSamplesHaveTheClosedFormsPower(@TempDir Path folder) throws IOException {
    Path model =
        Files.writeString(folder.resolve("m.csv"), "state,action,next_state\ns,l,a\ns,r,b\n");
    store(model, "--gamma=0.5,0.9 --samples=333");
    Run run = store(model, "--gamma=0.5,0.9 --samples=333 --save-samples --threads=3");
    double bound = Double.parseDouble(run.rows().getLast().getField("error_bound"));
    DoubleBuffer rewards = array("rewards.npy", 333, 3);
    DoubleBuffer power = array("power.npy", 2, 333, 3);
    for (int row = 0; row < 2 * 333; row++) {
      double a = rewards.get(row % 333 * 3 + 1);
      double b = rewards.get(row % 333 * 3 + 2);
      assertTrue(a != b);
      assertEquals(Math.max(a, b), power.get(3 * row), bound);
      assertEquals(b, power.get(3 * row + 2), bound);
    }
  }

  @Test
  void savedRewardsAreExactEnoughForTheTightestBound(@TempDir Path folder) throws IOException {
    Path model = Files.writeString(folder.resolve("m.csv"), "state,action,next_state\ns,stay,s\n");
    for (String spec : List.of("uniform", "normal(5,2)")) {
      // The first discount is solved in floats, and the second in doubles.
      String options = "--gamma=0.5,0.99999 --samples=37 --save-samples --overwrite --rewards=";
      Run run = store(model, options + spec);
      DoubleBuffer rewards = array("rewards.npy", 37, 1);
      DoubleBuffer power = array("power.npy", 2, 37, 1);
      for (int row = 0; row < 2 * 37; row++) {
        double bound = Double.parseDouble(run.rows().get(row / 37).getField("error_bound"));
        assertEquals(rewards.get(row % 37), power.get(row), bound);
      }
    }
  }

  @Test
  void aRunNeverReplacesItsOwnRewards() throws IOException {
    store("grid:2x3", "--samples=5 --save-samples");
    Path rewards = out.resolve("rewards.npy");
    byte[] before = Files.readAllBytes(rewards);
    Run run = Run.of("estimate", "grid:2x3", "--rewards=" + rewards, "--out=" + out, "--overwrite");
    assertTrue(run.err().contains("is an input"), run.err());
    assertArrayEquals(before, Files.readAllBytes(rewards));
  }

  @Test
  void withAPrecisionShorterJobsArePaddedWithNaN() throws IOException {
    store("grid:2x3", "--gamma=0.9,0.1 --precision=0.002 --save-samples");
    List<Long> counts = StoredRun.open(out).jobs().stream().map(JobRecord::samples).toList();
    long least = Math.min(counts.get(0), counts.get(1));
    long most = Math.max(counts.get(0), counts.get(1));
    assertTrue(least < most);
    assertTrue(array("rewards.npy", most, 6).get((int) most * 6 - 1) > 0);
    DoubleBuffer power = array("power.npy", 2, most, 6);
    int end = (int) (counts.indexOf(least) * most + least) * 6;
    assertTrue(power.get(end - 1) > 0 && Double.isNaN(power.get(end)));
  }
}
