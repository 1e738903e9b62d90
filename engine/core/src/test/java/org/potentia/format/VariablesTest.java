package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.internal.format.ModelWriter;
import org.potentia.model.Explorer;
import org.potentia.model.Model;

/** Variables in files whose states' names do not spell them. */
class VariablesTest {
  private static final String DRN =
      """
      @type: MDP
      @nr_states
      3
      @model
      state 0 init
      //[x=-1\t& !Done]
        action a
          // not a valuation
          1 : 1
      state 1
      //[x=2\t& !Done]
        action a
          2 : 1
      state 2
      //[x=2\t& Done]
        action a
          2 : 1
      """;

  @TempDir Path folder;

  private Model read(String name, String text) throws IOException {
    return Models.read(Files.writeString(folder.resolve(name), text).toString());
  }

  private static List<String> valuations(Model model) {
    return IntStream.range(0, model.mdp().stateCount())
        .mapToObj(
            s ->
                model.mdp().stateName(s)
                    + model.variables().stream().map(it -> it + "=" + it.value(s)).toList())
        .toList();
  }

  @Test
  void stormAndPrismGiveVariablesAndKeepTheirNames() throws IOException {
    List<String> expected =
        List.of("0[x=-1, Done=false]", "1[x=2, Done=false]", "2[x=2, Done=true]");
    assertEquals(expected, valuations(read("a.drn", DRN)));
    Files.writeString(folder.resolve("a.sta"), "(x,Done)\n2:(2,true)\n0:(-1,false)\n1:(2,false)\n");
    assertEquals(expected, valuations(read("a.tra", "3 2 2\n0 0 1 1\n1 0 2 1\n")));
  }

  @Test
  void aVariableThatSomeStateLacksOrHasTwiceIsNoted() throws IOException {
    Model model =
        read(
            "a.csv",
            "state,action,next_state,var_x,var_y,var_z\na,1,b,1,1,1\na,2,a,1,2,1\nb,1,a,2,2,\n");
    assertEquals(List.of("a[x=1]", "b[x=2]"), valuations(model));
    assertEquals(
        List.of("these are not variables, since some state has no value or several: 'y', 'z'"),
        model.notes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"b.csv", "b.gv"})
  void variablesSurviveConvert(String name) throws IOException {
    Model odd =
        Explorer.<Integer>from(0, (n, next) -> next.add("go", (n + 2) % 3))
            .variable("p", n -> List.of("=1+1", "a \"b\", c", "x=y").get(n))
            .build();
    for (Model model : List.of(read("a.drn", DRN), odd, Models.read("grid:2x2"))) {
      Path file = folder.resolve(name);
      try (Writer out = Files.newBufferedWriter(file)) {
        ModelWriter.of(model, _ -> {}).write(ModelWriter.Format.of(file), out);
      }
      Model back = Models.read(file.toString());
      assertEquals(model.hash(), back.hash());
      assertEquals(model.variables(), back.variables());
      assertEquals(List.of(), back.notes());
    }
  }

  @Test
  void inspectListsVariablesAndTheirValues() throws IOException {
    Power power = Power.of(read("a.drn", DRN));
    assertEquals(
        Map.of("x", List.of("-1", "2"), "Done", List.of("false", "true")),
        power.inspect().get("variables"));
    assertEquals(List.of(-1L, 2L, 2L), List.of(power.states().cells("x")));
    assertFalse(Power.of("grid:2x2").inspect().containsKey("variables"));
  }

  @ParameterizedTest
  @CsvSource({"rewards,uniform;by(x)", "rewards,uniform;x!=2=constant(0)", "where,x = 2", "by,x"})
  void aStoredRunIsNotTakenForOneWithOtherVariables(String key, String value) throws IOException {
    Power before = Power.of(read("a.drn", DRN));
    Power after = Power.of(read("a.drn", DRN.replace("x=2\t& Done", "x=-1\t& Done")));
    Map<String, Object> plain = Map.of(key, value, "samples", 64);
    Map<String, Object> stored = new HashMap<>(plain);
    stored.putAll(Map.of("out", folder.resolve("out"), "overwrite", true));
    assertNotEquals(after.estimate(plain).rows(), before.estimate(stored).rows());
    assertEquals(after.estimate(plain).rows(), after.estimate(stored).rows());
  }

  @Test
  void valuationsLeaveTheNamesOfOtherStoredRunsAsReleased() throws IOException {
    var names = new ArrayList<List<Path>>();
    for (String text : List.of(DRN, DRN.replaceAll("//.*", ""))) {
      Path out = folder.resolve("out" + names.size());
      Power.of(read("a.drn", text))
          .estimate(Map.of("samples", 64, "rewards", "uniform;init=constant(0)", "out", out));
      try (Stream<Path> files = Files.walk(out)) {
        names.add(files.map(out::relativize).sorted().toList());
      }
    }
    assertEquals(names.get(0), names.get(1));
  }
}
