package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
import org.potentia.testing.Folders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code inspect}, {@code convert} and {@code generate}. */
class ModelCommandsTest {
  @TempDir Path folder;

  private static NamedCsvRecord inspect(Object... args) {
    Stream<Object> words = Stream.concat(Stream.of("inspect", "--format=csv"), Stream.of(args));
    return Run.of(words.toArray()).rows().getFirst();
  }

  private static List<String> counts(NamedCsvRecord facts) {
    return Stream.of("states", "actions", "observations", "transitions")
        .map(facts::getField)
        .toList();
  }

  @Test
  void inspectShowsWhatAPomdpsFileSaysOfEachState() {
    Path file = Folders.dataset("corridor.drn");
    assertEquals(List.of("4", "2", "3", "7"), counts(inspect(file)));
    assertEquals("exit, init", inspect(file).getField("labels"));
    assertEquals(List.of("0", "0", "init", "1.0"), inspect(file, "--states").getFields());
    assertEquals("9", inspect("grid:4x4", "--sees", "walls").getField("observations"));
  }

  @Test
  void inspectCountsWhatTheFileGives() throws IOException {
    Path file =
        Files.writeString(folder.resolve("m.csv"), "state,action,next_state\na,x,b\na,y,c\n");
    assertEquals(List.of("3", "2", "0", "2"), counts(inspect(file)));
    Run run = Run.of("inspect", file);
    assertTrue(run.out().startsWith("states         3\n"), run.out());
    assertTrue(run.err().startsWith("note: states with no rows"), run.err());
  }

  @Test
  void inspectShowsWhatEachCharacterBecame() throws IOException {
    Path file = Files.writeString(folder.resolve("g.txt"), "x.g\n");
    Run run = Run.of("inspect", file, "--walls", "x", "--terminal", "g", "--format", "json");
    JsonNode facts = JsonMapper.shared().readTree(run.out());
    assertEquals(2, facts.get("states").intValue());
    assertEquals(List.of(".", "g", "x"), facts.findValuesAsString("character"));
    assertEquals(List.of("cell", "absorbing", "wall"), facts.findValuesAsString("became"));
  }

  @Test
  void everyGridOptionReachesTheModel() {
    assertEquals(
        List.of("9", "8", "0", "576"),
        counts(inspect("grid:3x3", "--wrap", "--diagonal", "--no-stay", "--slip", "0.1")));
    String out = Run.of("convert", "grid:1x2", "--slip=0.5", "--bias=Left=0.125").out();
    assertTrue(out.contains("\"(0, 1)\",stay,\"(0, 0)\",0.125\n"), out);
  }

  @Test
  void convertKeepsTheModelAndOverwritesOnlyWhenAsked() {
    Path source = Folders.dataset("rooms.txt");
    Path file = folder.resolve("new/rooms.csv");
    assertEquals(0, Run.of("convert", source, "--slip=0.1", "--out", file).status());
    assertEquals(2, Run.of("convert", "grid:2x2", "--out", file).status());
    assertEquals(inspect(source, "--slip=0.1").getField("hash"), inspect(file).getField("hash"));
    assertEquals(0, Run.of("convert", "grid:2x2", "--out", file, "--overwrite").status());
    assertEquals("4", inspect(file).getField("states"));
    assertEquals(2, Run.of("convert", "grid:2x2", "--out", file.resolve("m.csv")).status());
  }

  @Test
  void convertKeepsAPomdpsObservations() throws IOException {
    Path source =
        Files.writeString(folder.resolve("m.csv"), "state,action,next_state\na,x,b\nb,x,a\n");
    Path seen =
        Files.writeString(
            folder.resolve("o.csv"),
            "next_state,observation,probability\nb,dim,1/3\na,lit,1\nb,dark,2/3\n");
    Path file = folder.resolve("t.gv");
    Run.of("convert", source, "--observations", seen, "--out", file);
    assertEquals(
        inspect(source, "--observations", seen).getField("hash"),
        inspect(file, "--observations", folder.resolve("t-observations.csv")).getField("hash"));
  }

  @Test
  void generateWritesADrawingOrItsTransitions() throws IOException {
    Path drawing = folder.resolve("maze.txt");
    Path table = folder.resolve("maze.csv");
    Run.of("generate", "maze", "--size=9x9", "--out", drawing);
    Run.of("generate", "maze", "--size=9x9", "--out", table);
    assertEquals(Files.readString(drawing), Run.of("generate", "maze", "--size=9x9").out());
    assertEquals(inspect(drawing).getField("hash"), inspect(table).getField("hash"));
    assertEquals(80, Run.of("generate", "random", "--states=1e1", "--branching=2").rows().size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inspect                           | MODEL
          inspect grid:2x2 --slip 1.5       | slip
          inspect grid:2x2 --bias north=0.1 | north
          convert grid:2x2 --out m.xlsx     | .csv, .gv or .dot
          generate                          | KIND
          generate maze --states 5          | --size
          generate rooms --size 5           | 64x64
          """)
  void badOptionsAreNamed(String line, String cause) {
    Run run = Run.of((Object[]) line.split(" ", -1));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
    assertEquals("", run.out());
  }
}
