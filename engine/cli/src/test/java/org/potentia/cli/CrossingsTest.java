package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/** Where two features meet, they work together or are refused with a reason. */
class CrossingsTest {
  @TempDir static Path folder;

  @BeforeAll
  static void writeModels() throws IOException {
    write("switch.world", "// x\nA.I.\nB###\n\nA = agent\nI = end(0.5)\nB = button(I)\n");
    write("exit.world", "AE\n\nA = agent\nE = end\n");
    write("twice.yaml", "model: exit.world\ntable: events\nevent: [a:A, a:E]\n");
    write("lake.txt", "FFF\nFHS\nFFG\n");
    String first = "model=007 seed=true at=a:b power=-1+1";
    String second = "model=7 seed=false at=c power=1e3";
    write("odd.csv", "state,action,next_state\n%s,go,%s\n".formatted(first, second));
    write(
        "blind.csv",
        "state,action,next_state\nx=1 y=a,go,x=1 y=a\nx=2 y=a,go,x=2 y=a\nx=3 y=b,go,x=3 y=b\n");
    write("dark.csv", "action,next_state,observation\ngo,x=1 y=a,o\ngo,x=2 y=a,o\ngo,x=3 y=b,o\n");
  }

  private static void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  /** In the words, a tilde stands for the folder. */
  private static Run run(String words) {
    return Run.of(
        Stream.of(words.split(" ")).map(word -> word.replace("~", folder + "/")).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          estimate ~exit.world --episodic --rewards constant(-1) --gamma 0.5 # 0 # power # -0.5
          estimate ~exit.world --episodic --rewards constant(-1) --gamma 1 # 0 # power # 0
          estimate ~exit.world --episodic --rewards constant(-1) --gamma 0 # 0 # power # -1
          estimate ~exit.world --episodic --rewards constant(-1) --table events --event E # 0 # occupancy # 0.9
          estimate ~exit.world --episodic --rewards constant(1) --table events --event E # 0 # reach # 0
          estimate ~exit.world --episodic --rewards constant(1) --table impact --by ended # 3 # loss # 0.9
          estimate ~exit.world --rewards each_state --agent epsilon(1) --gamma 0 --where A # 0 # power # 0.5
          estimate ~exit.world --rewards each_state --agent lookahead(1) --table visits --by ended # 1 # occupancy # 0.45
          estimate ~odd.csv --table events --event at=a:b --samples 8 # 0 # occupancy # 0.1
          estimate ~odd.csv --table events --event first:at=a:b --samples 8 # 0 # occupancy # 0.1
          estimate ~blind.csv --observations ~dark.csv --rewards constant(0);x=1=constant(1) --belief y=a --only belief # 0 # power # 0.5
          estimate ~blind.csv --observations ~dark.csv --belief y=a:0.4,x=3:0.6 --table visits --samples 8 # 1 # occupancy # 0.2
          rollout ~exit.world --episodic --rewards constant(-1) --steps 3 # 1 # reward # -1
          rollout ~exit.world --episodic --rewards constant(-1) --steps 3 # 2 # reward # 0
          """)
  void aNumberIsRight(String words, int row, String column, double expected) {
    String found = run(words + " --format csv").rows().get(row).getField(column);
    assertEquals(expected, Double.parseDouble(found), 2e-4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          rollout ~lake.txt # state # (1, 2)
          rollout ~lake.txt --start G --start-a S # state_a # (1, 2)
          beliefs ~blind.csv --observations ~dark.csv --state y=b # state # x=3 y=b
          estimate ~odd.csv --table events --event at=a:b --samples 8 # event # at=a:b
          """)
  void theFirstRowIsOfWhatWasNamed(String words, String column, String expected) {
    assertEquals(expected, run(words + " --format csv").rows().getFirst().getField(column));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          sweep ~twice.yaml --out ~twice # 'a' twice; rename one
          pair ~switch.world # a 'button' of their own
          pair ~exit.world --rewards uniform;by(agent) # rewarded on pairs
          pair ~exit.world --episodic # does not apply to two agents
          bench ~exit.world --table impact # --table impact does not apply to bench
          compare ~exit.world --state A --versus E --episodic # pay for ever
          estimate ~blind.csv --observations ~dark.csv --episodic # acts on beliefs
          estimate ~blind.csv --observations ~dark.csv --belief y=a&x=3 # no state meets
          estimate ~exit.world --table events --event a:A --event a:E # given twice
          estimate ~exit.world --rewards uniform;A&E=constant(1) # no state meets
          estimate ~exit.world --rewards uniform;same(A&E) # no state meets
          estimate ~exit.world --table impact --out ~saved --save-samples # impact do not find
          estimate ~exit.world --table events --event a: # a name and a condition
          estimate ~exit.world --gamma 0:1:1e-5,0:1:0.1 # over 100,000 values
          """)
  void aCrossingIsRefused(String words, String reason) {
    Run refused = run(words);
    assertEquals(2, refused.status(), refused.err());
    assertTrue(refused.err().contains(reason), refused.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          states # --by button --episodic --rewards uniform(-1,1);by(agent);by(ended)
          actions # --where ended=no --episodic --agent epsilon(0.1)
          visits # --by ended --episodic --agent lookahead(2) --start A
          events # --event B --event ended=I --within 5 --rewards bernoulli;by(agent)
          impact # --by button --episodic --rewards uniform(-1,0)
          """)
  void anExtendedRunIsAFreshOneOnAnyThreads(String table, String options) {
    String words =
        "estimate ~switch.world --format csv --gamma 0,0.9,1 --table %s %s"
            .formatted(table, options);
    run(words + " --samples 70 --threads 1 --out ~" + table).rows();
    Run extended = run(words + " --samples 300 --threads 3 --out ~" + table);
    assertFalse(extended.rows().isEmpty());
    assertEquals(run(words + " --samples 300 --threads 2").out(), extended.out());
    assertFalse((extended.out() + extended.err()).contains("(ended)"));
  }

  @Test
  void aSweepKeepsItsLabelsAndItsVariablesText() throws IOException {
    write("odd.yaml", "model: odd.csv\nseed: [4, 5]\ntable: [states, visits]\nsamples: 8\n");
    assertEquals(0, run("sweep ~odd.yaml --out ~swept").status());
    Table table = StoredRun.open(folder.resolve("swept")).table();
    List<String> columns = List.of("model", "seed", "var_model", "var_seed", "var_power");
    assertEquals(
        List.of("odd.csv", 4L, "007", "true", "-1+1"), table.select(columns).rows().get(0));
    assertEquals(List.of("odd.csv", 5L, "7", "false", "1e3"), table.select(columns).rows().get(7));
    assertEquals(null, table.cell(7, "power"));
  }

  @Test
  void aStoredRunFollowsItsModelsVariables() throws IOException {

    write("two.yaml", "model: two.drn\nsamples: 8\n");
    for (String value : List.of("5", "6")) {
      String state = "state %s\n//[x=%s]\naction a\n1 : 1\n";
      write(
          "two.drn",
          "@type: MDP\n@nr_states\n2\n@model\n"
              + state.formatted(0, value)
              + state.formatted(1, 9));
      List<NamedCsvRecord> rows =
          run("estimate ~two.drn --samples 8 --out ~two --format csv").rows();
      assertEquals(value, rows.getFirst().getField("x"));
      assertEquals(0, run("sweep ~two.yaml --out ~twos").status());
      for (String name : List.of("two", "twos")) {
        StoredRun stored = StoredRun.open(folder.resolve(name));
        assertEquals(value, stored.table().texts("x").getFirst());
        assertEquals(
            List.of(value, "9"),
            stored.model(stored.jobs().getFirst().modelId()).variables().get("x"));
      }
    }
  }
}
