package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.RunFolder;
import org.potentia.store.Permission;
import org.potentia.store.StoredRun;
import org.potentia.testing.Child;
import org.potentia.testing.Folders;

class SweepCommandTest {
  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void drawModel() throws IOException {
    Files.writeString(folder.resolve("room.txt"), "..#\n.G.\n");
    out = folder.resolve("out");
  }

  private Run sweep(String yaml, Object... options) throws IOException {
    Path file = Files.writeString(folder.resolve("sweep.yaml"), yaml);
    return Run.of(Stream.concat(Stream.of("sweep", file), Stream.of(options)).toArray());
  }

  private String results(String yaml, Path into) throws IOException {
    Run run = sweep(yaml, "--out", into);
    assertEquals(0, run.status(), run.err());
    return Files.readString(into.resolve("results.csv"));
  }

  private String fresh(String yaml) throws IOException {
    return results(yaml, Files.createTempDirectory(folder, "fresh"));
  }

  @Test
  void crossingsAreNotedForEachCurveAndAgainOnceAllIsDone() throws IOException {
    // Far pays 1 from the second step on, and near 0.6 from the first: far is best above 0.6.
    Files.writeString(
        folder.resolve("ways.csv"),
        """
        state,action,next_state,probability
        s,a,near,1
        s,b,way,1
        way,c,far,1
        near,d,near,1
        far,d,far,1
        """);
    String yaml =
        """
        model: ways.csv
        rewards: constant(0);near=constant(0.6);far=constant(1)
        table: events
        event: far
        gamma: [0.9, 0.5, 0.7]
        within: [1, 2]
        samples: 100
        """;
    String note =
        "note: model ways.csv, within 2: the reach of 'far' rises above one half between gamma"
            + " 0.5 and 0.7";
    for (int run = 0; run < 2; run++) {
      assertEquals(note, sweep(yaml, "--out", out).err().strip());
    }
  }

  @Test
  void eachJobHasTheRowsOfItsOwnEstimate() throws IOException {
    String yaml =
        """
        model: [room.txt, "grid:2x2"]
        gamma: [0.5, 0.9]
        No_Stay: [yes, false]
        bias: [{left: 0.1}, null]
        slip: 0.2
        rewards: beta(2,5)
        samples: 1e2
        """;
    var expected = new StringBuilder();
    for (String model : List.of("room.txt", "grid:2x2")) {
      for (String noStay : List.of("yes", "false")) {
        for (String bias : List.of("left=0.1", "")) {
          var words = new ArrayList<Object>(List.of("estimate", "--format=csv", "--gamma=0.5,0.9"));
          words.addAll(List.of("--slip=0.2", "--rewards=beta(2,5)", "--samples=100"));
          words.add(model.startsWith("grid") ? model : folder.resolve(model));
          words.add("--no-stay=" + noStay.equals("yes"));
          words.addAll(bias.isEmpty() ? List.of() : List.of("--bias", bias));
          List<String> lines = Run.of(words.toArray()).out().lines().toList();
          if (expected.isEmpty()) {
            expected.append("model,no-stay,bias,").append(lines.getFirst()).append('\n');
          }
          String labels = String.join(",", model, noStay, bias, "");
          lines.stream().skip(1).forEach(line -> expected.append(labels + line + "\n"));
        }
      }
    }
    assertEquals(expected.toString(), results(yaml, out));
  }

  @Test
  void listsAreReadAsPeopleTypeThem() throws IOException {
    assertEquals(
        fresh("model: room.txt\ngamma: [0.5, 0.9]\nrewards: ['beta(2,5)', uniform]\nsamples: 50"),
        fresh("model: room.txt\n--gamma: 0.5, 0.9\nrewards: [beta(2, 5), uniform]\nsamples: 50"));
  }

  @Test
  void tablesWithOtherColumnsShareOneFile() throws IOException {
    results("model: room.txt\ntable: [states, actions]\nsamples: 50", out);
    var table = StoredRun.open(out).table();
    int last = table.rows().size() - 1;
    assertTrue(table.number(0, "power") > 0 && "".equals(table.cell(0, "action")));
    assertTrue(table.number(last, "next_power") > 0 && table.cell(last, "power") == null);
  }

  @Test
  void moreValuesAndSamplesReuseWhatIsDoneAndEqualAFreshRun() throws IOException {
    results("model: room.txt\ngamma: [0.9]\nsamples: 3001", out);
    JobRecord first = StoredRun.open(out).jobs().getFirst();
    String wider = "model: room.txt\ngamma: [0.5, 0.9]\nsamples: 3001";
    assertEquals(fresh(wider), results(wider, out));
    assertEquals(first, StoredRun.open(out).jobs().getLast(), "its time would differ if redone");

    String longer = wider.replace("3001", "5003");
    for (NamedCsvRecord job : sweep(longer, "--out", out, "--dry-run", "--format=csv").rows()) {
      long left = Long.parseLong(job.getField("samples_left"));
      assertTrue(left >= 5003 - 3001 && left < 5003 - 3001 + 1024, job.toString());
    }
    assertEquals(fresh(longer), results(longer, out));
    assertEquals(fresh(wider), results(wider, out));
  }

  @ParameterizedTest
  @CsvSource({
    "room.txt, '...\n.G.\n'",
    "room.txt, 'G.#\n...\n'",
    "r.csv, '1,1,0,0,0\n0,0,0,0,1\n'"
  })
  void aChangedFileIsNeitherMixedWithOldResultsNorDeletesThem(String file, String content)
      throws IOException {
    Files.writeString(folder.resolve("r.csv"), "1,0,0,0,0\n0,0,0,0,1\n");
    String yaml = "model: room.txt\nsamples: 2\nrewards: ";
    yaml += file.equals("r.csv") ? file : "uniform;G=constant(1)";
    String before = results(yaml, out);
    Files.writeString(folder.resolve(file), content);
    String after = results(yaml, out);
    assertNotEquals(before, after);
    assertEquals(fresh(yaml), after);
    assertEquals(before, Files.readString(out.resolve("earlier/1/results.csv")));
  }

  @ParameterizedTest
  @CsvSource({"0", "9", "200", "-1"})
  void aDamagedCheckpointIsRedone(int length) throws IOException {
    String yaml = "model: room.txt\nsamples: 3001";
    String before = results(yaml, out);
    Path file =
        out.resolve("checkpoints/" + StoredRun.open(out).jobs().getFirst().name() + ".ckpt");
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, length < 0 ? bytes : Arrays.copyOf(bytes, length));
    Run again = sweep(yaml, "--out", out);
    assertEquals(1, again.err().lines().filter(line -> line.contains("is damaged")).count());
    assertEquals(before, Files.readString(out.resolve("results.csv")));
    assertEquals("", sweep(yaml, "--out", out).err());
  }

  @Test
  void manySmallJobsShareAFileAndResumeFromIt() throws IOException {
    String yaml = "model: room.txt\nsamples: 20\nseed: " + IntStream.range(0, 90).boxed().toList();
    String table = results(yaml, out);
    List<JobRecord> jobs = StoredRun.open(out).jobs();
    assertTrue(Child.checkpoints(out).size() < 60);

    Files.delete(out.resolve("results.csv"));
    assertEquals(table, results(yaml, out));
    assertEquals(jobs, StoredRun.open(out).jobs());

    Path bundle = out.resolve("checkpoints/1.bundle");
    byte[] bytes = Files.readAllBytes(bundle);
    Files.write(bundle, Arrays.copyOf(bytes, bytes.length / 2 + 1));
    assertTrue(sweep(yaml, "--out", out).err().contains("1.bundle is damaged"));
    assertEquals(table, Files.readString(out.resolve("results.csv")));
    assertEquals("", sweep(yaml, "--out", out).err());
  }

  @Test
  void aFailedJobIsReportedAndTheOthersFinish() throws IOException {
    String yaml =
        "model: room.txt\nslip: [0, 0.2]\nsolver: [auto, propagation]\nprecision: [0.1, 1e-9]";
    Run run = sweep(yaml, "--out", out);
    assertEquals(1, run.status(), run.err());
    assertTrue(
        run.err()
            .contains("job 7 (model room.txt, slip 0.2, solver propagation, precision 0.1) failed"),
        run.err());
    assertTrue(
        run.err().contains("job 2 (model room.txt, slip 0, solver auto, precision 1e-9) failed"),
        run.err());
    assertEquals(3 * 5, StoredRun.open(out).table().rows().size());
    NamedCsvRecord status = Run.of("status", out, "--format=csv").rows().getFirst();
    assertEquals(
        List.of("finished", "8", "3", "5"),
        Stream.of("state", "jobs", "done", "failed").map(status::getField).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          model: room.txt/gama: 0.5                  | sweep.yaml:2: unknown key 'gama' (did you mean 'gamma'?)
          model: room.txt/gamma:/- 0.5/- 1.5         | sweep.yaml:4: --gamma 1.5
          model: room.txt/seed: 1/samples: 1.5       | sweep.yaml:3: Invalid value for option '--samples'
          model: room.txt/slip: [0, 2]               | sweep.yaml:2: slip is 2.0
          model:/- room.txt/- absent.txt             | absent.txt: no such file
          model: room.txt/rewards: uniform;X=uniform | sweep.yaml:2: --rewards
          model: room.txt/tolerance: [1e-3, 1e-300]  | sweep.yaml:2:
          model: room.txt/seed: 1/seed: 2            | sweep.yaml:3: 'seed' is given twice
          model: room.txt/seed: [1, 1]               | sweep.yaml:2: 'seed' lists '1' twice
          model: room.txt/seed: []                   | sweep.yaml:2: 'seed' has an empty list
          model: room.txt/walls: #                   | sweep.yaml:2: 'walls' has no value
          model: room.txt/seed: [[1, 2]]             | sweep.yaml:2: expected a single value
          model: room.txt/seed: &a [*a]              | sweep.yaml:2: expected a single value
          model: room.txt/out: here                  | sweep.yaml:2: 'out' is not a setting
          model: room.txt/threads: 0                 | sweep.yaml:2: --threads 0
          model: [room.txt/seed: 1                   | sweep.yaml:2: not valid YAML
          gamma: 0.5                                 | no model is named
          just words                                 | expected lines such as
          """)
  void aMistakeIsRefusedBeforeAnyWork(String lines, String message) throws IOException {
    Run run = sweep(lines.replace('/', '\n'), "--out", out);
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains(message), run.err());
    assertFalse(Files.exists(out));
  }

  @Test
  void aFolderInUseOrWithOtherResultsIsRefused() throws IOException {
    try (var _ = RunFolder.open(out, Permission.NONE)) {
      assertTrue(sweep("model: room.txt", "--out", out).err().contains("another run is using"));
    }
    Files.writeString(out.resolve("results.csv"), "mine");
    assertEquals(2, sweep("model: room.txt", "--out", out).status());
    assertEquals("mine", Files.readString(out.resolve("results.csv")));
  }

  @Test
  void aDryRunListsTheJobsAndWritesNothing() {
    List<NamedCsvRecord> jobs =
        Run.of("sweep", Folders.dataset("sweep.yaml"), "--out", out, "--dry-run", "--format=csv")
            .rows();
    assertEquals(12, jobs.size());
    assertTrue(jobs.stream().allMatch(job -> Double.parseDouble(job.getField("seconds")) > 0));
    assertFalse(Files.exists(out));
  }
}
