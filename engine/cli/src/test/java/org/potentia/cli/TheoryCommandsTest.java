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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.testing.Folders;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code options} and {@code compare}. */
class TheoryCommandsTest {
  private static final String NOTE = "note.csv --observations note-observations.csv";

  /** Words that end in {@code .csv} are datasets. */
  private static Run run(String line) {
    return Run.of(
        Stream.of(line.split(" ", 0))
            .map(word -> word.endsWith(".csv") ? Folders.dataset(word) : word)
            .toArray());
  }

  private static JsonNode json(String line) {
    Run run = run(line + " --format json");
    assertEquals(0, run.status(), run.err());
    return JsonMapper.shared().readTree(run.out());
  }

  private static List<Integer> sizes(JsonNode options) {
    return Stream.of("visit_distributions", "non_dominated", "recurrent")
        .map(key -> options.get(key).size())
        .toList();
  }

  private static String votes(JsonNode answer) {
    JsonNode votes = answer.get("votes");
    return votes.get("greater")
        + "/"
        + votes.get("less")
        + "/"
        + votes.get("equal")
        + " "
        + votes.get("exact");
  }

  @Test
  void optionsListsThreeSets() {
    assertEquals(List.of(11, 5, 6), sizes(json("options fig1.csv --state star")));
    assertEquals(List.of(4, 2, 2), sizes(json("options fig1.csv --state star --action left")));
    assertEquals(List.of(3, 3, 3), sizes(json("options " + NOTE + " --state star")));
    assertEquals(List.of(1, 1, 1), sizes(json("options " + NOTE + " --belief x1:0.5,x2:0.5")));
  }

  @Test
  void aCellMayBeTypedWithoutItsSpace() {
    assertEquals(List.of(3, 2, 3), sizes(json("options grid:1x2 --state (0,1)")));
    assertEquals(
        "0/0/2 true",
        votes(json("compare grid:1x2 --state 0,0 --versus (0,1) --orbit 0,1 --samples 9")));
  }

  @Test
  void severalDiscountsGiveWhatEachDoesAlone() {
    String line =
        "compare fig1.csv --state star --versus l_left --samples 99 --orbit 0,0,0,0,0,1,2,3";
    JsonNode both = json(line + " --gamma 0.2,0.9");
    JsonNode last = json(line + " --gamma 0.9");
    assertEquals(0.2, both.get("votes").get(0).get("gamma").asDouble());
    assertEquals(last.get("votes"), both.get("votes").get(1));
    assertEquals(last.get("differences").get(0), both.get("differences").get(1));
  }

  @Test
  void aMisspeltStateGetsAHint() {
    assertTrue(run("options fig1.csv --state stra").err().contains("did you mean 'star'?"));
  }

  @Test
  void optionsPrintsFormulas() {
    String formula = "e[star] + γ/(1 - γ) e[empty]";
    assertTrue(run("options fig1.csv --state star").out().contains("f1 *   empty    " + formula));
    List<NamedCsvRecord> rows = run("options fig1.csv --state star --format csv").rows();
    assertEquals(17, rows.size());
    assertEquals(List.of("visit", "f1", "empty", "true", formula), rows.getFirst().getFields());
  }

  @Test
  void optionsEstimatesASetsOptimalityProbability() {
    // At 0, one of three first steps is best.
    List<NamedCsvRecord> rows =
        run("options fig1.csv --state star --set f1 --gamma 0,1 --format csv").rows();
    assertEquals(1.0 / 3, Double.parseDouble(rows.getFirst().getField("probability")), 0.005);
    assertEquals(
        rows.getLast().getField("probability"),
        run("options fig1.csv --state star --set at:empty --format csv")
            .rows()
            .getFirst()
            .getField("probability"));
  }

  @Test
  void compareCertifiesStates() {
    JsonNode answer =
        json("compare fig1.csv --state r_down --versus empty --gamma 1 --orbit 3,2,1,0,0,0,0,0");
    JsonNode theorem = answer.get("theorems").get(0);
    assertEquals("Proposition 6.6", theorem.get("name").asString());
    assertTrue(theorem.get("holds").asBoolean() && theorem.get("strict").asBoolean());
    assertEquals("[[\"empty\",\"r_down\"]]", theorem.get("involution").toString());
    assertEquals("184/92/60 true", votes(answer));
    assertEquals(1.0 / 6, answer.get("differences").get(0).get("difference").asDouble(), 0.005);
  }

  @Test
  void compareVotesOnActions() {
    String question =
        "compare fig1.csv --state star --action right --versus left --gamma 0.5 --orbit 3,2,1,0,0,0,0,0 --samples 100";
    assertEquals("128/107/101 true", votes(json(question)));
    assertEquals("156/146/34 true", votes(json(question + " --next-power")));
    assertTrue(run(question).out().contains("128 for, 107 against, 101 tied"));
    assertEquals(
        List.of("theorem", "theorem", "theorem", "difference", "difference", "vote"),
        run(question + " --format csv").rows().stream()
            .map(row -> row.getField("section"))
            .toList());
  }

  @Test
  void compareTakesSetsOfRsds() {
    String orbit = " --orbit 3,2,1,0,0,0,0,0 --samples 100";
    assertEquals(
        "142/109/85 true",
        votes(
            json(
                "compare fig1.csv --state star --set from:r_right --versus d2 --versus d3"
                    + orbit)));
    JsonNode avoiding = json("compare fig1.csv --state star --avoid empty" + orbit);
    assertEquals("255/71/10 true", votes(avoiding));
    assertEquals("Corollary 6.14", avoiding.get("theorems").get(1).get("name").asString());
  }

  @Test
  void avoidSaysThatAGambleCountsAsAvoiding(@TempDir Path folder) throws IOException {
    String model =
        "state,action,next_state,probability\ns,quit,off,1\ns,bet,off,0.99\ns,bet,on,0.01";
    Path file = Files.writeString(folder.resolve("bet.csv"), model);
    Run run = Run.of("compare", file, "--state", "s", "--avoid", "off", "--samples", 100);
    assertEquals(0, run.status(), run.err());
    assertTrue(run.err().contains("'off' with certainty"), run.err());
    assertTrue(run.err().contains("yet count as avoiding it"), run.err());
  }

  @Test
  void compareCountsCopiesAndFoldsOnBeliefs() {
    String question =
        "compare "
            + NOTE
            + " --state star --action left --versus right --orbit 3,2,1,0,0,0,0,0,0 --fold 2 --samples 100";
    JsonNode recurrent = json(question + " --recurrent --rule best-of(2)");
    assertEquals(2, recurrent.get("theorems").get(1).get("copies").asInt());
    assertEquals("346/158/0 true", votes(recurrent));
    assertTrue(recurrent.get("votes").get("wins").asBoolean());
    assertFalse(json(question + " --gamma 0.5").get("votes").get("wins").asBoolean());
    assertEquals("324/158/22 true", votes(json(question + " --gamma 1 --optimality average")));
  }

  @Test
  void compareSwapsAndVotesOnADistribution() {
    String question =
        "compare fig1.csv --state r_right --versus l_left --samples 5000 --rewards constant(0);l_down=constant(1)";
    assertEquals(-1, json(question).get("differences").get(0).get("difference").asDouble(), 1e-3);
    assertEquals(
        1,
        json(question + " --swap l_down r_up")
            .get("differences")
            .get(0)
            .get("difference")
            .asDouble(),
        1e-3);
    assertEquals("2/2/4 false", votes(json(question + " --orbit rewards")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "options garnet-2000.csv --state s0|use 'estimate'",
        "options fig1.csv|--state",
        "options fig1.csv --state star --action up|no action 'up'",
        "options fig1.csv --state star --set f99|none of the labels f1 to f11",
        "options fig1.csv --state star --rule optimal|either --set or --action",
        "options fig1.csv --state star --table actions|Unknown option",
        "options tiger.csv --observations tiger-observations.csv --state start|finitely many",
        "compare fig1.csv --state star|--versus",
        "compare fig1.csv --state star --versus nowhere|no state 'nowhere'",
        "compare fig1.csv --state star --versus empty --orbit 1,2|each of the 8 states",
        "compare fig1.csv --state star --versus empty --orbit 1,x|'x' is not a finite number",
        "compare fig1.csv --state star --action left --versus right --gamma 0.5,1 --optimality average|separately",
        "compare fig1.csv --state star --versus empty --rule optimal|add --action or --set",
        "compare fig1.csv --state star --avoid l_up|staying at 'l_up'",
        "compare fig1.csv --state star --avoid emty|no state 'emty' (did you mean 'empty'?)",
        "compare fig1.csv --state l_left --set from:r_up --versus d1|not every RSD",
        "compare fig1.csv --state star --set f1 --versus f2 --gamma 1 --rule boltzmann(1)|only an order"
      })
  void refusesWithACause(String line, String cause) {
    Run run = run(line);
    assertEquals(2, run.status(), run.err());
    assertEquals("", run.out());
    assertTrue(run.err().contains(cause), run.err());
  }
}
