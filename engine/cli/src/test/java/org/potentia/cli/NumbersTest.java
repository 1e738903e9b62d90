package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.testing.Folders;

/** Known values where ties, skewed rewards, wide ranges or rare events decide. */
class NumbersTest {
  private static final List<Path> FOLDERS =
      List.of(
          Folders.ROOT.resolve("engine/cli/src/test/resources/numbers"),
          Folders.ROOT.resolve("datasets"));

  /** Words are separated by bars. */
  private static Run run(String arguments) {
    return Run.of(Stream.of(arguments.split("\\|", -1)).map(NumbersTest::file).toArray());
  }

  private static String file(String word) {
    return FOLDERS.stream()
        .filter(_ -> word.matches("[\\w-]+\\.[a-z]+"))
        .map(folder -> folder.resolve(word))
        .filter(Files::exists)
        .map(Path::toString)
        .findFirst()
        .orElse(word);
  }

  private static NamedCsvRecord row(Run run, String key) {
    List<String> names = List.of(key.split("\\|", -1));
    return run.rows().stream()
        .filter(row -> row.getFields().subList(0, names.size()).equals(names))
        .findAny()
        .orElseThrow();
  }

  private static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/numbers/numbers.csv", numLinesToSkip = 1)
  void givesItsValue(
      String arguments, String key, String column, double value, double slack, String why) {
    NamedCsvRecord row = row(run(arguments + "|--format|csv"), key);
    assertEquals(value, number(row, column), slack, why);
    // Two listed samples say little about a mean.
    if (!arguments.startsWith("pair")) {
      String prefix = column.equals("power") ? "power_" : "";
      assertEquals(value, number(row, prefix + "low"), 2 * slack, why);
      assertEquals(value, number(row, prefix + "high"), 2 * slack, why);
    }
  }

  /** The cell nearer the goal wins, by as little as 0.9^1000. */
  @Test
  void aVoteCountsEveryGapHoweverSmall() {
    Run run =
        run(
            "compare|grid:1x2000|--state|(0, 500)|--versus|(0, 1000)|--samples|2000|--orbit|1"
                + ",0".repeat(1999));
    assertTrue(run.out().contains("750 for, 1249 against, 1 tied"), run.out() + run.err());
  }

  /** Whichever door is opened, the reward and all that follows are the same. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "0.5"})
  void unclosedBeliefsTieWhereTheRewardsMakeChoicesAlike(String gamma) {
    Run run =
        run(
            "estimate|tiger.csv|--observations|tiger-observations.csv|--rewards|constant(0);treasure=constant(1);eaten=constant(1)|--table|actions|--samples|64|--format|csv|--gamma|"
                + gamma);
    for (String door : List.of("open_left", "open_right")) {
      assertEquals(1, number(row(run, "tiger_left|" + door), "optimality_probability"));
    }
  }

  /** Knowing where the tiger is, listening for ever is optimal unless a door pays more: 5 in 8. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "0.9"})
  void beliefsThatCloseFromOneRowAreRankedExactlyThere(String gamma) {
    Run run =
        run(
            "estimate|tiger.csv|--observations|tiger-observations.csv|--rewards|bernoulli|--table|actions|--samples|4000|--format|csv|--gamma|"
                + gamma);
    NamedCsvRecord row = row(run, "tiger_left|listen");
    assertEquals(0, number(row, "undecided"));
    assertEquals(0.625, number(row, "optimality_probability"), 0.025);
  }

  /** Half a chance of a dense tangle ties with a copy that pays half, which no lumping shows. */
  @Test
  void undecidedCallsDoNotLookLikeMeasurements(@TempDir Path folder) throws IOException {
    var text = new StringBuilder("state,action,next_state,probability\n");
    text.append("s,l,a0,1/2\ns,l,z,1/2\ns,r,b0,1\n");
    for (String copy : List.of("a", "b")) {
      var random = new SplittableRandom(1);
      for (int entry = 0; entry < 4 * 400; entry++) {
        text.append("%s%d,go,%s%d,1/4\n".formatted(copy, entry / 4, copy, random.nextInt(400)));
      }
    }
    String model = Files.writeString(folder.resolve("m.csv"), text).toString();
    String options = "|--rewards|constant(0);a1=constant(1);b1=constant(0.5);s=uniform|--samples|4";
    Run run = run("estimate|" + model + options + "|--table|actions|--format|csv");
    NamedCsvRecord row = row(run, "s|l");
    assertEquals(4, number(row, "undecided"));
    assertEquals(0.5, number(row, "optimality_probability_se"), 0.01);
    assertEquals(0, number(row, "low"));
    assertEquals(1, number(row, "high"));
    assertTrue(run.err().contains("2 of 803 actions could not be proven"), run.err());

    Run compared = run("compare|" + model + options + "|--state|s|--action|l|--versus|r");
    assertTrue(
        compared.out().contains("0.500000 against 0.500000"), compared.out() + compared.err());
    assertTrue(compared.out().contains("undecided in 4 samples"), compared.out());
  }
}
