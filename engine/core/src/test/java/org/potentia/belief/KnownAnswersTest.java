package org.potentia.belief;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.estimate.Settings;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** Every POMDP row of {@code datasets/known-answers.csv}, and the facts that go with them. */
class KnownAnswersTest {
  /** The classic Tiger's answers have seven decimals. */
  private static final double ROUNDING = 1e-7;

  private static final BeliefSettings FROM_START =
      BeliefSettings.DEFAULT.withBelief("start").withOnly(BeliefSettings.Only.BELIEF);

  @ParameterizedTest
  @CsvSource({
    "note.csv, note-observations.csv",
    "tiger.csv, tiger-deaf-observations.csv",
    "tiger.csv, tiger-roar-observations.csv",
    "tiger.csv, tiger-observations.csv"
  })
  void everyRowIsReproduced(String file, String observations, @TempDir Path folder)
      throws IOException {
    Model model = Examples.model(file, observations);
    Settings sampled = Settings.DEFAULT.withTolerance(1e-5).withSamples(16_384);
    Settings listed = Settings.DEFAULT.withTolerance(1e-6).withRewards(coinFlips(model, folder));
    Map<List<Object>, Table> tables = new HashMap<>();
    List<NamedCsvRecord> rows = knownRows(observations);
    assertFalse(rows.isEmpty());
    for (NamedCsvRecord known : rows) {
      boolean exact = known.getField("rewards").equals("bernoulli(0.5)");
      Settings.Rows kind =
          known.getField("action").isEmpty() ? Settings.Rows.STATES : Settings.Rows.ACTIONS;
      double gamma = Double.parseDouble(known.getField("gamma"));
      Settings settings = (exact ? listed : sampled).withGamma(gamma).withTable(kind);
      Table table =
          tables.computeIfAbsent(
              List.of(exact, kind, gamma),
              _ -> Examples.estimate(model, BeliefSettings.DEFAULT, settings));
      check(known, table, exact);
    }
  }

  private static void check(NamedCsvRecord known, Table table, boolean exact) {
    String quantity = known.getField("quantity");
    String action = known.getField("action");
    int row =
        IntStream.range(0, table.rows().size())
            .filter(i -> known.getField("state").equals(table.cell(i, "state")))
            .filter(i -> action.isEmpty() || action.equals(table.cell(i, "action")))
            .findFirst()
            .orElseThrow();
    double solving = action.isEmpty() ? table.number(row, "error_bound") : exact ? 0 : 5e-4;
    solving /= quantity.equals("value") ? 1 - table.number(row, "gamma") : 1;
    double sampling = exact ? 0 : 5 * table.number(row, quantity + "_se");
    assertEquals(
        Double.parseDouble(known.getField("value")),
        table.number(row, quantity),
        ROUNDING + solving + sampling,
        known.getFields().toString());
    assertTrue(!action.isEmpty() || table.number(row, "error_bound") <= 1e-5, known.toString());
  }

  private static List<NamedCsvRecord> knownRows(String observations) throws IOException {
    try (var csv = CsvReader.builder().ofNamedCsvRecord(Folders.dataset("known-answers.csv"))) {
      return csv.stream().filter(row -> row.getField("observations").equals(observations)).toList();
    }
  }

  /** Every reward vector of zeros and ones, so that their mean is the exact Bernoulli answer. */
  private static Rewards coinFlips(Model model, Path folder) throws IOException {
    int states = model.mdp().stateCount();
    var lines = new ArrayList<>(List.of(String.join(",", model.mdp().stateNames())));
    for (int bits = 0; bits < 1 << states; bits++) {
      var line = new StringJoiner(",");
      for (int state = 0; state < states; state++) {
        line.add(Integer.toString(bits >> state & 1));
      }
      lines.add(line.toString());
    }
    return Rewards.parse(Files.write(folder.resolve("flips.csv"), lines).toString());
  }

  @Test
  void tigersValueOfSeeingIsItsDistanceFromTheMdp() {
    Table table =
        Examples.estimate(
            Examples.classicTiger(),
            FROM_START.withValueOfSeeing(),
            Settings.DEFAULT.withSamples(32_768));
    assertEquals(0.7262, table.number(0, "power_fully_observed"), 2e-3);
    assertEquals(0.7262 - 0.6964, table.number(0, "value_of_seeing"), 7e-4);
    assertTrue(table.number(0, "value_of_seeing_se") < table.number(0, "power_se") / 2);
  }

  @Test
  void tigersPowerTendsToThreeQuarters() {
    Settings patient = Settings.DEFAULT.withGamma(0.9995).withSamples(2048);
    Table table =
        Examples.estimate(Examples.classicTiger(), FROM_START.withValueOfSeeing(), patient);
    assertEquals(0.75, table.number(0, "power"), 5 * table.number(0, "power_se") + 2e-3);
    assertTrue(table.number(0, "value_of_seeing_high") < 3e-3);
  }

  @Test
  void theNotesObservationsMakeNoDifference() {
    Table table =
        Examples.estimate(
            Examples.model("note.csv", "note-observations.csv"),
            BeliefSettings.DEFAULT.withValueOfSeeing(),
            Settings.DEFAULT.withSamples(1000).withTolerance(1e-9));
    for (int row = 0; row < table.rows().size(); row++) {
      assertEquals(0, table.number(row, "value_of_seeing"), 2e-9);
    }
  }
}
