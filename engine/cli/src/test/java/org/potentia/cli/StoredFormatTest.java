package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.store.JobRecord;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** A run that an earlier build stored still opens, resumes and extends. */
class StoredFormatTest {
  private static final Path FIXTURE =
      Folders.ROOT.resolve("engine/cli/src/test/resources/org/potentia/cli/stored-run-1");

  @TempDir Path folder;
  private Path sweep;
  private Path run;

  @BeforeEach
  void copyFixture() throws IOException {
    PathUtils.copyDirectory(FIXTURE, folder);
    sweep = folder.resolve("sweep.yaml");
    run = folder.resolve("run");
  }

  private static List<Double> seconds(Path run) {
    return StoredRun.open(run).jobs().stream().map(JobRecord::seconds).toList();
  }

  @Test
  void itOpens() {
    StoredRun stored = StoredRun.open(run);
    assertEquals(6, stored.table().rows().size());
    assertEquals(3, stored.model(stored.jobs().getFirst().modelId()).grid().orElseThrow().width());
    assertTrue(StoredRun.status(run).isOver());
  }

  @Test
  void nothingIsRedone() {
    List<Double> before = seconds(run);
    assertEquals(0, Run.of("sweep", sweep, "--out", run).status());
    assertEquals(before, seconds(run));
  }

  /** Fails if samples have come to mean something else under the same job names. */
  @Test
  void itsSamplesAreThisBuildsToo() throws IOException {
    Files.writeString(sweep, Files.readString(sweep).replace("1500", "2000"));
    Run.of("sweep", sweep, "--out", run);
    Run.of("sweep", sweep, "--out", folder.resolve("fresh"));
    Table extended = StoredRun.open(run).table();
    Table fresh = StoredRun.open(folder.resolve("fresh")).table();
    for (int row = 0; row < 6; row++) {
      double bounds = extended.number(row, "error_bound") + fresh.number(row, "error_bound");
      assertEquals(fresh.number(row, "power"), extended.number(row, "power"), bounds);
    }
  }

  @Test
  void aLaterFormatIsRefused() throws IOException {
    Path record = run.resolve("run.json");
    Files.writeString(record, "{\"format_version\": 2}");
    Run refused = Run.of("sweep", sweep, "--out", run);
    assertEquals(2, refused.status());
    assertTrue(refused.err().contains("a later Potentia"), refused.err());
  }

  @ParameterizedTest
  @CsvSource({
    "status, status.json, finished_jobs",
    "status, status.json, updated",
    "report, run.json, rows"
  })
  void aMissingMemberIsNamed(String command, String name, String member) throws IOException {
    Path file = run.resolve(name);
    Files.writeString(file, Files.readString(file).replace('"' + member + '"', "\"other\""));
    Run refused = Run.of(command, run);
    assertEquals(2, refused.status());
    assertTrue(refused.err().contains(name + ": '" + member + "' is missing"), refused.err());
  }
}
