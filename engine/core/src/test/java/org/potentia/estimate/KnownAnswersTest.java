package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.Power;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** Every table on small worlds, against dense policy iteration on scrambled Sobol points. */
class KnownAnswersTest {
  private static final String OWN = "worlds/known-answers.csv";

  static List<NamedCsvRecord> ownRows() throws IOException {
    return rows(Folders.dataset(OWN));
  }

  @ParameterizedTest
  @MethodSource("ownRows")
  void matchesAKnownAnswer(NamedCsvRecord known) {
    check(Folders.dataset(OWN), known);
  }

  @Test
  void matchesTheOutsideAnswersOnImpact() throws IOException {
    Path file = Folders.outside("worlds/small/known-answers.csv");
    List<NamedCsvRecord> rows =
        rows(file).stream().filter(row -> tableOf(row).equals("impact")).toList();
    assertFalse(rows.isEmpty());
    rows.forEach(known -> check(file, known));
  }

  private static List<NamedCsvRecord> rows(Path file) throws IOException {
    try (var rows = CsvReader.builder().ofNamedCsvRecord(file)) {
      return rows.stream().toList();
    }
  }

  private static String tableOf(NamedCsvRecord known) {
    return switch (known.getField("column")) {
      case "power" -> "states";
      case "impact", "loss", "baseline" -> "impact";
      default -> "events";
    };
  }

  private static void check(Path file, NamedCsvRecord known) {
    String kind = tableOf(known);
    var options = new HashMap<String, Object>(Map.of("samples", 16_384, "table", kind));
    List.of("episodic", "rewards", "gamma").forEach(key -> options.put(key, known.getField(key)));
    if (!kind.equals("impact")) {
      options.put("agent", known.getField("agent"));
    }
    if (kind.equals("events")) {
      options.put("event", known.getField("row"));
    }
    Table table =
        Power.of(file.resolveSibling(known.getField("world")).toString()).estimate(options);
    int row = kind.equals("impact") ? table.texts("action").indexOf(known.getField("row")) : 0;
    String column = known.getField("column");
    double spread =
        Math.hypot(Double.parseDouble(known.getField("se")), table.number(row, column + "_se"));
    // The files have five decimals.
    assertEquals(
        Double.parseDouble(known.getField("value")),
        table.number(row, column),
        3.5 * spread + table.number(row, "error_bound") + 5e-6,
        known.getFields().toString());
  }
}
