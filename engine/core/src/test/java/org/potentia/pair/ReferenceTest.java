package org.potentia.pair;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/**
 * POWERplay's models, against tables made by exact policy iteration and against its own results.
 */
final class ReferenceTest {
  @ParameterizedTest
  @CsvSource({
    "fixed_policy_1x3.csv, 40000",
    "pair_3x3.csv, 10000",
    "pair_3x3_opposed.csv, 10000",
    "pair_3x3_ties.csv, 10000",
    "pair_maze_7x7.csv, 1000",
    "pair_maze_7x7_no_overlaps.csv, 600"
  })
  void matchesTheExactTable(String name, int samples) throws IOException {
    NamedCsvRecord entry =
        rows("index.csv").stream().filter(row -> row.getField(0).equals(name)).findAny().get();
    boolean fixed = entry.getField("kind").equals("fixed_policy");
    Map<String, Table> runs = new HashMap<>();
    List<NamedCsvRecord> expected = rows(name);
    for (NamedCsvRecord row : expected) {
      String gamma = row.getField("gamma");
      String correlation = fixed ? "0" : row.getField("correlation");
      Table table =
          runs.computeIfAbsent(
              gamma + " " + correlation, _ -> run(entry, gamma, correlation, fixed, samples));
      if (fixed) {
        assertAgrees(row, "power", table, find(table, row.getField("state")), "power_h");
      } else {
        int at = find(table, row.getField("state_h") + "_H^" + row.getField("state_a") + "_A");
        assertAgrees(row, "power_h", table, at, "power_h");
        assertAgrees(row, "power_a", table, at, "power_a");
      }
      assertEquals(0, table.number(0, "undecided"));
    }
    assertEquals(expected.size(), runs.values().stream().mapToInt(t -> t.rows().size()).sum());
  }

  private static void assertAgrees(
      NamedCsvRecord expected, String theirs, Table table, int row, String ours) {
    double error = Math.hypot(number(expected, theirs + "_se"), table.number(row, ours + "_se"));
    assertEquals(
        number(expected, theirs), table.number(row, ours), 5 * error, () -> ours + " " + expected);
  }

  @Test
  void matchesPublishedResults() throws IOException {
    Map<String, Table> runs = new HashMap<>();
    for (NamedCsvRecord row : rows("published.csv")) {
      String gamma = row.getField("gamma");
      String correlation = row.getField("correlation");
      Table table =
          runs.computeIfAbsent(
              row.getField("model") + gamma + " " + correlation,
              _ -> run(row, gamma, correlation, false, 20_000));
      String quantity = row.getField("quantity");
      double found =
          switch (quantity) {
            case "alignment" -> table.number(0, quantity);
            case "mean_power_h", "mean_power_a" -> mean(table, quantity.replace("mean_", ""));
            default -> table.number(find(table, row.getField("state")), quantity);
          };
      assertEquals(number(row, "value"), found, number(row, "tolerance"), row::toString);
    }
    assertFalse(runs.isEmpty());
  }

  @ParameterizedTest
  @CsvSource({
    "3x3_gridworld, false, joint_3x3_gridworld",
    "7x7_gridworld_maze, true, joint_7x7_gridworld_maze_no_overlaps",
    "joint_7x7_gridworld_maze, true, joint_7x7_gridworld_maze_no_overlaps"
  })
  void buildsTheSameJointModels(String source, boolean noOverlap, String expected) {
    assertEquals(dynamics(expected, false), dynamics(source, noOverlap));
  }

  private static Map<String, Map<String, Double>> dynamics(String graph, boolean noOverlap) {
    return Pairs.dynamics(
        JointModel.of(Models.read(file("mdps/" + graph + ".gv").toString()), noOverlap));
  }

  /** Without a correlation, the run is one agent's. */
  private static Table run(
      NamedCsvRecord entry, String gamma, String correlation, boolean fixed, int samples) {
    var subject = new Subject(Models.read(file(entry.getField("model")).toString()));
    Settings settings =
        Settings.DEFAULT
            .withGamma(Double.parseDouble(gamma))
            .withRewards(Rewards.parse(entry.getField("reward")))
            .withSamples(samples);
    if (correlation.isEmpty()) {
      return Pairs.run(subject, Recipe.of(settings));
    }
    return Pairs.run(
        subject,
        new PairRecipe(
            settings,
            settings.gamma(),
            Double.parseDouble(correlation),
            SeedPolicy.read(file(entry.getField("seed_policy"))),
            fixed ? PairRecipe.FIXED : 1,
            false));
  }

  private static int find(Table table, String state) {
    return IntStream.range(0, table.rows().size())
        .filter(row -> name(table.rows().get(row), table).equals(state))
        .findFirst()
        .orElseThrow();
  }

  private static String name(List<?> row, Table table) {
    return table.columns().contains("state")
        ? String.valueOf(row.get(0))
        : row.get(0) + "_H^" + row.get(1) + "_A";
  }

  private static double mean(Table table, String column) {
    return Arrays.stream(Pairs.column(table, column)).average().orElseThrow();
  }

  private static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }

  private static List<NamedCsvRecord> rows(String table) throws IOException {
    try (var reader = CsvReader.builder().ofNamedCsvRecord(file("reference/" + table))) {
      return reader.stream().toList();
    }
  }

  private static Path file(String name) {
    return Folders.outside("powerplay/" + name);
  }
}
