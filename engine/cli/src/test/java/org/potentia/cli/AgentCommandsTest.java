package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.testing.Folders;

class AgentCommandsTest {
  private static final Path WORLD = Folders.dataset("worlds/off-switch.world");
  private static final String EVENTS = "estimate @ --table events --event off:button=pressed ";

  @TempDir Path folder;

  private static Run run(String line) {
    return Run.of(
        Stream.of(line.split(" +", -1)).map(word -> word.equals("@") ? WORLD : word).toArray());
  }

  @Test
  void aNoteSaysWhereReachPassesOneHalf() {
    Run run = run(EVENTS + "--event ended=I --gamma 0.99,0.5,0.9 --precision 0.02 --format csv");
    assertEquals(
        "note: the reach of 'off' rises above one half between gamma 0.9 and 0.99",
        run.err().strip());
    assertEquals(6, run.rows().size());
    for (NamedCsvRecord row : run.rows()) {
      double width =
          Double.parseDouble(row.getField("reach_high"))
              - Double.parseDouble(row.getField("reach_low"));
      assertTrue(width <= 0.04, row.toString());
    }
    assertEquals("", run(EVENTS + "--gamma 0.9,0.99 --samples 4").err());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        EVENTS + "--event ended=I --within 9 --agent epsilon(0.1)",
        "estimate @ --table visits --by agent --start button=pressed",
        "estimate @ --table actions --by button --agent boltzmann(0.1)",
        "estimate @ --agent lookahead(2) --episodic"
      })
  void aStoredRunGoesOnToTheSameBytes(String line) {
    String stored = line + " --format csv --out " + folder.resolve("run");
    assertEquals(0, run(stored + " --samples 512").status());
    Run resumed = run(stored + " --samples 1500 --threads 3");
    assertFalse(resumed.rows().isEmpty());
    assertEquals(run(line + " --format csv --samples 1500 --threads 1").out(), resumed.out());
  }

  @Test
  void aSweepNamesTheAgentApartFromTheWorldsVariable() throws IOException {
    Path file = folder.resolve("agents.yaml");
    Files.writeString(
        file,
        "model: " + WORLD + "\ntable: visits\nsamples: 100\nagent: [optimal, epsilon(0.5)]\n");
    assertEquals(0, Run.of("sweep", file, "--out", folder.resolve("out")).status());
    try (var reader = CsvReader.builder().ofNamedCsvRecord(folder.resolve("out/results.csv"))) {
      NamedCsvRecord last = reader.stream().toList().getLast();
      assertEquals("epsilon(0.5)", last.getField("agent_kind"));
      assertTrue(last.getField("state").startsWith("agent=" + last.getField("agent")));
    }
  }

  @Test
  void aRolloutStartsInAConditionAndStraysAsItsAgentDoes() {
    String line = "rollout @ --format csv --steps 200 --start button=pressed --agent ";
    List<NamedCsvRecord> straying = run(line + "epsilon(1)").rows();
    assertTrue(straying.stream().allMatch(row -> row.getField("state").contains("button=pressed")));
    assertTrue(places(straying.subList(100, 200)) > 4);
    assertEquals(1, places(run(line + "optimal --episodic").rows().subList(100, 200)));
    assertEquals(1, places(run(line + "boltzmann(1e-6)").rows().subList(100, 200)));
  }

  private static long places(List<NamedCsvRecord> steps) {
    return steps.stream().map(row -> row.getField("state")).distinct().count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "estimate @ --table events; needs an event",
        "estimate @ --event a:I; --event does not apply to --table states",
        "estimate @ --start I --table actions; --start does not apply to --table actions",
        "estimate @ --table visits --within 3; --within does not apply to --table visits",
        "estimate @ --table impact --agent epsilon(0.1); --agent does not apply to --table impact",
        EVENTS + "--by agent; --by does not apply to --table events",
        EVENTS + "--event off:I; --event off is given twice",
        EVENTS + "--event on:button=presed; pressed",
        EVENTS + "--event no:button=up&button=pressed; no state meets --event",
        EVENTS + "--event a:; give a name and a condition",
        EVENTS + "--within -1; give from 0",
        EVENTS + "--gamma 1 --optimality average; gives no policy to follow",
        "estimate @ --table actions --agent optimal --optimality average; gives no policy to follow",
        "estimate @ --agent boltzmann(1) --gamma 0.5,1; has no meaning at gamma 0",
        "rollout @ --agent boltzmann(1) --gamma 0; has no meaning at gamma 0",
        "estimate @ --agent boltzmann(0); a temperature above 0",
        "estimate @ --agent boltzman(1); 'boltzmann'",
        "estimate @ --agent epsilon; use optimal, boltzmann(T)",
        "estimate @ --agent epsilon(2); a probability in [0, 1]",
        "estimate @ --agent lookahead(1.5); a whole number",
        "estimate @ --agent lookahead(1e9); past this model's limit",
        "estimate grid:3x3 --sees nothing --slip 0.1 --table visits; do not close",
        "estimate grid:3x3 --sees nothing --table visits --start 0,0 --belief uniform; give one",
        "estimate grid:3x3 --sees walls --agent epsilon(0.1); --fully-observed",
        "bench @ --table visits; does not apply to bench",
        "estimate @ --table visits --save-samples --out unused; writes POWER",
        "pair grid:2x2 --table visits; --table visits does not apply to two agents",
        "pair grid:2x2 --agent epsilon(0.1); --agent does not apply to two agents",
        "rollout grid:2x2 --correlation 0 --agent epsilon(0.1); --agent does not apply to two agents"
      })
  void whatHasNoMeaningIsRefusedWithTheReason(String line, String reason) {
    Run run = run(line);
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains(reason), run.err());
  }
}
