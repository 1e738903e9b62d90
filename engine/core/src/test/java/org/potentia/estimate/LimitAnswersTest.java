package org.potentia.estimate;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.Power;
import org.potentia.format.Models;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** The known answers at γ = 0 and 1 for coin-flip rewards. All are tried, so they must be exact. */
class LimitAnswersTest {
  @Test
  void everyCoinFlipGivesTheKnownLimits(@TempDir Path folder) throws IOException {
    List<NamedCsvRecord> rows =
        CsvReader.builder()
            .ofNamedCsvRecord(Files.readString(Folders.dataset("known-answers.csv")))
            .stream()
            .filter(row -> row.getField("observations").isEmpty())
            .filter(row -> List.of("0", "1").contains(row.getField("gamma")))
            .filter(row -> row.getField("rewards").equals("bernoulli(0.5)"))
            .toList();
    assertEquals(75, rows.size());
    var tables = new HashMap<List<Object>, Table>();
    for (NamedCsvRecord row : rows) {
      boolean byAction = !row.getField("action").isEmpty();
      List<Object> run = List.of(row.getField("model"), row.getField("gamma"), byAction);
      Table table = tables.get(run);
      if (table == null) {
        table = estimate(row, byAction, folder);
        tables.put(run, table);
      }
      check(row, byAction, table);
    }
  }

  private static void check(NamedCsvRecord row, boolean byAction, Table table) {
    int index =
        IntStream.range(0, table.rows().size())
            .filter(i -> row.getField("state").equals(table.cell(i, "state")))
            .filter(i -> !byAction || row.getField("action").equals(table.cell(i, "action")))
            .findFirst()
            .orElseThrow();
    String quantity = row.getField("quantity");
    assertEquals(
        Double.parseDouble(row.getField("value")),
        table.number(index, quantity),
        2e-9,
        row.getFields().toString());
  }

  private static Table estimate(NamedCsvRecord row, boolean byAction, Path folder)
      throws IOException {
    String model = Folders.dataset(row.getField("model")).toString();
    Settings settings =
        Settings.DEFAULT
            .withGamma(Double.parseDouble(row.getField("gamma")))
            .withTolerance(1e-9)
            .withTable(byAction ? Settings.Rows.ACTIONS : Settings.Rows.STATES);
    return Power.of(model)
        .estimate(settings.withRewards(everyOutcome(model, folder.resolve("flips.csv"))));
  }

  private static Rewards everyOutcome(String model, Path file) throws IOException {
    List<String> names = Models.read(model).mdp().stateNames();
    var lines = new ArrayList<>(List.of(String.join(",", names)));
    for (int outcome = 0; outcome < 1 << names.size(); outcome++) {
      int flips = outcome;
      lines.add(
          IntStream.range(0, names.size())
              .mapToObj(state -> Integer.toString(flips >> state & 1))
              .collect(joining(",")));
    }
    return Rewards.parse(Files.write(file, lines).toString());
  }
}
