package org.potentia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.testing.Folders;

/** Files and options as people save and type them give the clean result, or name the cause. */
class InputsTest {
  private static final Path INPUTS = Folders.ROOT.resolve("engine/cli/src/test/resources/inputs");

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static Run estimate(String arguments) {
    Stream<Object> words =
        Stream.of(("estimate " + arguments + " --format csv").split(" ", -1))
            .map(
                word ->
                    word.contains(".") && Files.exists(INPUTS.resolve(word))
                        ? INPUTS.resolve(word)
                        : word);
    return Run.of(words.toArray());
  }

  private static double power(Run run, String state) {
    return run.rows().stream()
        .filter(row -> row.getField("state").equals(state))
        .mapToDouble(row -> Double.parseDouble(row.getField("power")))
        .findAny()
        .orElseThrow();
  }

  private static void assertRefused(Run run, String cause) {
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains(cause), run.err());
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/inputs/inputs.csv", numLinesToSkip = 1)
  void givesItsResult(String arguments, String state, Double power, String refusal, String why) {
    Run run = estimate(arguments);
    if (refusal == null) {
      assertEquals(power, power(run, state), 0.006, why);
    } else {
      assertRefused(run, refusal);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.5,"1,250",0,0       | 1250
          0,5;1,250;0;0         | 1.25
          0,5;1.250;0;0         | 1250
          0,1.250,0,0           | 1.25
          0,"1,250.5",0,0       | 1250.5
          0;1.250,5;0;0         | 1250.5
          0,"1,250","1,000,000",0 | 1250
          0;1 250;0;0           | 1250
          0;1,250;0;0           |
          0;1.250;0;0           |
          0.5;1,250;0,5;0       |
          """)
  void aFilesOtherNumbersTellItsThousandsSeparator(String row, Double home) throws IOException {
    String header = "start,home,win,lose\n".replace(",", row.contains(";") ? ";" : ",");
    Run run = estimate("four.csv --rewards " + write("r.csv", header + row + "\n"));
    if (home == null) {
      assertRefused(run, "r.csv:2");
      assertRefused(run, "thousands separator");
    } else {
      assertEquals(home, power(run, "home"), 1e-4 * home);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5;0.1,0.9,0.3", "0.5 0.1 0.9 0.3", "0.5", "\"start,win,home,lose"})
  void aMalformedFirstRowIsNoTitle(String row) throws IOException {
    assertRefused(estimate("four.csv --rewards " + write("r.csv", row + "\n1,2,3,4\n")), "r.csv:1");
  }

  @Test
  void rewardsMayBeGzipped() throws IOException {
    Path file = folder.resolve("r.csv.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("Run 1\n0,0.25,1,1\n".getBytes(UTF_8));
    }
    assertEquals(0.25, power(estimate("four.csv --rewards " + file), "home"), 1e-4);
  }

  @Test
  void everyOptionTakesFractions() {
    assertEquals(
        estimate(
                "lake.txt --slip 0.5 --bias left=0.25,up=0.1 --gamma 0.5,0.75 --tolerance 0.001 --samples 1000 --seed 10")
            .rows()
            .toString(),
        estimate(
                "lake.txt --slip 1/2 --bias left=1/4 --bias UP=10% --gamma 1/2,3/4 --tolerance 1/1000 --samples 1,000 --seed 1e1 --threads 4/2")
            .rows()
            .toString());
    assertRefused(estimate("lake.txt --seed 2/3"), "not a whole number");
    assertRefused(estimate("lake.txt --samples 10.000"), "thousands separator");
    assertRefused(estimate("lake.txt --slip 1/0"), "--slip");
  }

  @ParameterizedTest
  @ValueSource(strings = {"left=0.1,left=0.2", "left=0.1 --bias left=0.2", "left=0.1,LEFT=0.1"})
  void refusesARepeatedBias(String bias) {
    assertRefused(estimate("lake.txt --slip 0.5 --bias " + bias), "'left' is given twice");
  }

  @Test
  void aSweepTakesFractionsAndAxes() throws IOException {
    String grids =
        "model: grid:1x2\nslip: [1/2, 75%]\nbias: [left=1/4, null, right=1/4]\ngamma: 2/3\nsamples: 64\n";
    List<String> lines = sweep("grids", grids);
    assertEquals(13, lines.size());
    assertTrue(lines.getLast().startsWith("grid:1x2,0.75,right=1/4,"), lines.getLast());

    Files.copy(INPUTS.resolve("states-first-cube.npy"), folder.resolve("cube.npy"));
    lines = sweep("cubes", "model: cube.npy\naxes: [sas, ass]\n");
    int power = List.of(lines.getFirst().split(",", -1)).indexOf("power");
    assertEquals(0.75, Double.parseDouble(lines.get(1).split(",", -1)[power]), 0.02);
    assertEquals(0.5, Double.parseDouble(lines.get(6).split(",", -1)[power]), 0.006);
  }

  private List<String> sweep(String name, String text) throws IOException {
    Run run = Run.of("sweep", write(name + ".yaml", text), "--out", folder.resolve(name));
    assertEquals(0, run.status(), run.err());
    return Files.readAllLines(folder.resolve(name + "/results.csv"));
  }

  @Test
  void aStoredRunRecordsItsAxes() throws IOException {
    estimate("states-first-cube.npy --axes SAS --samples 64 --out " + folder).rows();
    assertTrue(Files.readString(folder.resolve("run.json")).contains("\"axes\" : \"sas\""));
  }

  @Test
  void anEmojiIsOneCellInRewardsAndStoredRuns() throws IOException {
    Path grid = write("g.txt", "#👍🏽👍🏿\n#.#\n");
    Path out = folder.resolve("out");
    Run run = estimate(grid + " --terminal 👍🏿 --rewards uniform;👍🏿=uniform(4,6) --out " + out);
    assertEquals(5, power(run, "(0, 2)"), 0.01);
    assertEquals(0, Run.of("report", out).status());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "estimate",
        "estimate --format csv",
        "estimate --format json",
        "convert",
        "convert --to graphviz",
        "inspect --states --format csv",
        "rollout --format csv"
      })
  void noNameCommandsATerminal(String command) throws IOException {
    Path model = write("m.csv", "state,action,next_state\na\u001B[2Jb\u009B\u202Ec,go,d\n");
    Object[] words = Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(model)).toArray();
    System.setProperty("potentia.terminal.out", "true");
    try {
      Run run = Run.of(words);
      assertEquals(0, run.status(), run.err());
      assertTrue(run.out().contains("[2Jb\uFFFD\uFFFDc"), run.out());
      assertFalse(run.out().contains("\u001B"), run.out());
    } finally {
      System.clearProperty("potentia.terminal.out");
    }
  }
}
