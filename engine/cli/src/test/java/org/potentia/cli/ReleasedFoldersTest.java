package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.format.array.NpyHeader;
import org.potentia.internal.store.JobRecord;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** Folders that release 0.1.0 wrote, finished and stopped, open, report and resume. */
class ReleasedFoldersTest {
  private static final Path FIXTURE =
      Folders.ROOT.resolve("engine/cli/src/test/resources/org/potentia/cli/release-0.1.0");
  private static final String REDONE = "are redone, because ties or the default tolerance";

  @TempDir Path home;

  @BeforeEach
  void copyFixture() throws IOException {
    PathUtils.copyDirectory(FIXTURE, home);
  }

  /** Runs the command that wrote one folder, with this as {@code --out}. */
  private Run attempt(String name, Path out) throws IOException {
    String line =
        Files.readAllLines(home.resolve("commands.txt")).stream()
            .filter(each -> each.startsWith(name + " "))
            .findFirst()
            .orElseThrow();
    Stream<Object> words =
        Stream.of(line.split(" ", -1))
            .skip(1)
            .map(word -> word.matches(".*\\.(txt|yaml)") ? home.resolve(word) : word);
    return Run.of(Stream.concat(words, Stream.of("--out", out)).toArray());
  }

  private String repeat(String name) throws IOException {
    return succeeded(attempt(name, home.resolve(name)));
  }

  private StoredRun fresh(String name) throws IOException {
    succeeded(attempt(name, home.resolve("fresh")));
    return StoredRun.open(home.resolve("fresh"));
  }

  private static String succeeded(Run run) {
    assertEquals(0, run.status(), run.err());
    return run.err();
  }

  private void report(String name) {
    succeeded(Run.of("report", home.resolve(name), "--pictures=0"));
  }

  private static List<Double> seconds(StoredRun run) {
    return run.jobs().stream().map(JobRecord::seconds).toList();
  }

  /** The folders come from particular kernels, so the last digits may differ. */
  private static void assertSamePower(Table expected, Table actual) {
    assertEquals(expected.columns(), actual.columns());
    assertEquals(expected.rows().size(), actual.rows().size());
    for (int row = 0; row < expected.rows().size(); row++) {
      if (expected.cell(row, "power") != null) {
        double bounds = expected.number(row, "error_bound") + actual.number(row, "error_bound");
        for (String column : List.of("power", "power_low", "power_high")) {
          assertEquals(expected.number(row, column), actual.number(row, column), 4 * bounds);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "power",
        "samples",
        "actions",
        "beliefs",
        "pair",
        "penalty",
        "sweep",
        "bench",
        "stopped-sweep"
      })
  void eachTableOpensAndReports(String name) throws IOException {
    StoredRun run = StoredRun.open(home.resolve(name));
    assertEquals(Files.readAllLines(run.tableFile()).size() - 1, run.table().rows().size());
    assertEquals(List.of("samples", "pair").contains(name), run.hasSamples());
    assertEquals(!name.startsWith("stopped"), StoredRun.status(run.folder()).isOver());
    report(name);
    report(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"power", "samples"})
  void powerIsNotSolvedAgainAndGetsTodaysTable(String name) throws IOException {
    List<Double> before = seconds(StoredRun.open(home.resolve(name)));
    assertFalse(repeat(name).contains(REDONE));
    StoredRun after = StoredRun.open(home.resolve(name));
    assertEquals(before, seconds(after));
    assertTrue(after.table().columns().contains("value_low"));
    assertEquals(name.equals("samples"), after.hasSamples());
    assertSamePower(fresh(name).table(), after.table());
    report(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"actions", "beliefs", "pair", "penalty", "constant", "sweep"})
  void whatHasChangedItsMeaningIsRedoneAndTheOldTableKept(String name) throws IOException {
    StoredRun old = StoredRun.open(home.resolve(name));
    String table = Files.readString(old.tableFile());
    JobRecord job = old.jobs().getLast();
    String notes = repeat(name);
    Path kept = old.folder().resolve("earlier/1");
    assertTrue(notes.contains(REDONE) && notes.contains(kept.toString()), notes);
    assertEquals(table, Files.readString(StoredRun.open(kept).tableFile()));
    assertEquals(name.equals("pair"), StoredRun.open(kept).hasSamples());

    StoredRun redone = StoredRun.open(old.folder());
    assertNotEquals(job.name(), redone.jobs().getLast().name());
    assertEquals(fresh(name).table().rows().getLast(), redone.table().rows().getLast());
    assertFalse(repeat(name).contains("earlier"));
    report(name);
  }

  @Test
  void aSweepKeepsItsJobsOfPower() throws IOException {
    double before = seconds(StoredRun.open(home.resolve("sweep"))).getFirst();
    repeat("sweep");
    assertEquals(before, seconds(StoredRun.open(home.resolve("sweep"))).getFirst());
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopped-power", "stopped-samples", "stopped-sweep"})
  void stoppedPowerGoesOn(String name) throws IOException {
    // The note on kernels shows that the checkpoint was used: these were made on the scalar one.
    String notes = repeat(name);
    assertTrue(notes.contains("resuming samples") && !notes.contains(REDONE), notes);
    assertSamePower(fresh(name).table(), StoredRun.open(home.resolve(name)).table());
    report(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"stopped-actions", "stopped-penalty"})
  void otherStoppedRunsStartAgainAndSaySo(String name) throws IOException {
    assertTrue(repeat(name).contains(REDONE));
    assertEquals(
        -1,
        Files.mismatch(fresh(name).tableFile(), StoredRun.open(home.resolve(name)).tableFile()));
    report(name);
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 1000})
  void missingRawSamplesAreRedone(int length) throws IOException {
    Path out = home.resolve("stopped-samples");
    try (Stream<Path> files = Files.walk(out)) {
      Path raw = files.filter(file -> file.endsWith("power")).findFirst().orElseThrow();
      Files.write(raw, Arrays.copyOf(Files.readAllBytes(raw), Math.max(0, length)));
      if (length < 0) {
        Files.delete(raw);
      }
    }
    assertTrue(repeat("stopped-samples").contains("are missing; they are redone"));
    Path fresh = fresh("stopped-samples").folder();
    assertEquals(-1, Files.mismatch(fresh.resolve("power.npy"), out.resolve("power.npy")));
  }

  @Test
  void aReportMovesWithItsPicturesAndNoOthers() throws IOException {
    Path out = home.resolve("power");
    List<String> mine =
        List.of("figures/power_gamma-0.5_final.png", "figures/power_gamma-0.5_final.svg");
    for (String name : mine) {
      Files.writeString(out.resolve(name), "mine");
    }
    assertTrue(succeeded(Run.of("report", out, "--pictures=1")).contains("earlier"));
    for (String name : List.of("report.html", "figures/power-by-gamma.png")) {
      assertEquals(
          -1, Files.mismatch(FIXTURE.resolve("power/" + name), out.resolve("earlier/1/" + name)));
      assertTrue(Files.exists(out.resolve(name)));
    }
    assertTrue(mine.stream().map(out::resolve).allMatch(Files::exists));
  }

  @ParameterizedTest
  @ValueSource(strings = {"states.csv", "status.json"})
  void anEditIsNoticed(String name) throws IOException {
    Files.writeString(home.resolve("power/" + name), "\n", StandardOpenOption.APPEND);
    Run run = attempt("power", home.resolve("power"));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(name), run.err());
  }

  @Test
  void theUsersOwnRewardsAreNotTakenForSavedOnes() throws IOException {
    byte[] header = NpyHeader.ofDoubles(1500, 4);
    byte[] mine = Arrays.copyOf(header, header.length + 1500 * 4 * Double.BYTES);
    Path file = Files.write(home.resolve("actions/rewards.npy"), mine);
    repeat("actions");
    assertArrayEquals(mine, Files.readAllBytes(file));
  }
}
