package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.testing.Folders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class BeliefCommandsTest {
  private static Run tiger(String command, String observations, Object... options) {
    var args = new ArrayList<Object>();
    args.addAll(List.of(command, Folders.dataset("tiger.csv"), "--format", "csv"));
    args.addAll(List.of("--observations", Folders.dataset(observations)));
    args.addAll(List.of(options));
    return Run.of(args.toArray());
  }

  private static Run classic(Object... options) {
    return tiger("estimate", "tiger-observations.csv", options);
  }

  private static void assertRefusal(Run run, String cause) {
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains(cause), run.err());
  }

  private static List<String> column(Run run, String name) {
    return run.rows().stream().map(row -> row.getField(name)).toList();
  }

  @Test
  void rowsAreTheStatesTheStartAndTheGivenBelief(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("coin.pomdp"),
            """
            states: h t
            actions: keep
            observations: o
            start: 0.25 0.75
            T: keep identity
            O: keep uniform
            """);
    Run all = Run.of("estimate", file, "--belief", "h:1/2, t:.5", "--samples=9", "--format=csv");
    assertEquals(List.of("h", "t", "[start]", "[belief]"), column(all, "state"));
    Run start = Run.of("estimate", file, "--only", "start", "--samples=9", "--format=csv");
    assertEquals(List.of("[start]"), column(start, "state"));
    double[] power = column(all, "power").stream().mapToDouble(Double::parseDouble).toArray();
    assertEquals(0.25 * power[0] + 0.75 * power[1], power[2], 2e-4);
  }

  @Test
  void gridCellsCanBeNamedInABelief() {
    Run run =
        Run.of(
            "beliefs",
            "grid:1x3",
            "--sees=nothing",
            "--belief=(0, 0):0.5,(0, 2):0.5",
            "--only=belief",
            "--table=beliefs",
            "--format=csv");
    assertEquals(List.of("(0, 0)", "(0, 2)"), column(run, "state").subList(0, 2));
    assertTrue(run.err().contains("the beliefs close"), run.err());
  }

  @Test
  void resultsDependOnNeitherThreadsNorOtherDiscountsNorTheSampleCount(@TempDir Path folder)
      throws IOException {
    Run one = classic("--samples=20000", "--threads=1", "--gamma=0.8", "--value-of-seeing");
    Run more = classic("--samples=20000", "--threads=3", "--gamma=0.8,0.5", "--value-of-seeing");
    assertTrue(more.status() == 0 && more.out().startsWith(one.out()), more.err());
    var saved = new ArrayList<byte[]>();
    for (int samples : new int[] {3, 100}) {
      Path out = folder.resolve("run" + samples);
      assertEquals(0, classic("--samples", samples, "--out", out, "--save-samples").status());
      byte[] bytes = Files.readAllBytes(out.resolve("power.npy"));
      int first = bytes.length - samples * 5 * Double.BYTES;
      saved.add(Arrays.copyOfRange(bytes, first, first + 3 * 5 * Double.BYTES));
    }
    assertArrayEquals(saved.getFirst(), saved.getLast());
  }

  @Test
  void theRecordHasTheLargestGap(@TempDir Path folder) {
    Run run = classic("--samples=500", "--max-beliefs=2", "--out", folder.resolve("run"));
    JsonNode record = JsonMapper.shared().readTree(folder.resolve("run/run.json"));
    double mean = Double.parseDouble(column(run, "error_bound").getFirst());
    assertTrue(mean > 1e-4 && record.get("largest_gap").asDouble() > 4 * mean, record.toString());
    assertFalse(record.get("beliefs_close").asBoolean());
    assertTrue(run.err().contains("midway between bounds"), run.err());
  }

  @Test
  void fullyObservedIsThePlainMdp() {
    Run plain = Run.of("estimate", Folders.dataset("tiger.csv"), "--samples=99", "--format=csv");
    assertEquals(plain.out(), classic("--samples=99", "--fully-observed").out());
  }

  @Test
  void theBeliefMdpReadsBackFromCsvAndGraphviz(@TempDir Path folder) {
    String roar = "tiger-roar-observations.csv";
    Run printed = tiger("beliefs", roar, "--state=start");
    assertEquals(6, Set.copyOf(column(printed, "state")).size());
    for (String name : List.of("beliefs.csv", "beliefs.gv")) {
      Path file = folder.resolve(name);
      assertEquals(0, tiger("beliefs", roar, "--state=start", "--out", file).status());
      assertEquals(printed.out(), Run.of("convert", file).out());
    }
    Run open = tiger("beliefs", "tiger-observations.csv", "--max-beliefs=4");
    assertTrue(open.err().contains("do not close") && open.out().contains("unexplored"));
  }

  @Test
  void settingsThatCannotBeMetAreRefused() {
    assertRefusal(
        classic("--belief=tiger_left:0.5,lion:0.5"), "--belief: the model has no state 'lion'");
    assertRefusal(classic("--belief=tiger_left:0.5,eaten:0.4"), "sum to 0.9");
    assertRefusal(classic("--belief=tiger_left:-1,eaten:2"), "-1.0 is impossible");
    assertRefusal(classic("--belief=tiger_left=1"), "not a state with its probability");
    assertRefusal(classic("--only=start"), "the model has none");
    assertRefusal(classic("--only=belief"), "give one with --belief");
    assertRefusal(classic("--gamma=1"), "needs beliefs that close");
    assertRefusal(classic("--max-beliefs=-1"), "--max-beliefs -1");
    assertRefusal(classic("--max-beliefs=0", "--precision=1e-3"), "cannot be reached");
    assertRefusal(classic("--value-of-seeing", "--table=actions"), "drop --table");
    assertRefusal(classic("--value-of-seeing", "--fully-observed"), "does not apply");
    assertRefusal(Run.of("estimate", "grid:2x2", "--belief=uniform"), "needs a model with obs");
    assertRefusal(Run.of("beliefs", "grid:2x2"), "it has no observations");
    assertRefusal(
        Run.of("estimate", "grid:2x2", "--sees=walls", "--belief=uniform"), "different actions");
  }

  @Test
  void faultyObservationsAreRefused(@TempDir Path folder) throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("m.csv"), "state,action,next_state\na,go,a\nb,go,b\nb,rest,b\n");
    String header = "action,next_state,observation,probability\nrest,b,dark,1\ngo,a,dark,1\n";
    Path alike = Files.writeString(folder.resolve("alike.csv"), header + "go,b,dark,1\n");
    Path leaky = Files.writeString(folder.resolve("leaky.csv"), header + "go,b,light,0.7\n");
    assertRefusal(Run.of("estimate", model, "--observations", alike), "offer different actions");
    assertRefusal(Run.of("estimate", model, "--observations", leaky), "sum to 0.7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"4x3.POMDP", "cheese.95.POMDP", "paint.95.pomdp", "network.pomdp"})
  void classicModelsGetTightBounds(String name) {
    Path file = Folders.outside("corpus/cassandra/" + name);
    Run run = Run.of("estimate", file, "--samples=200", "--format=csv");
    column(run, "error_bound").forEach(error -> assertTrue(Double.parseDouble(error) < 5e-3));
  }
}
