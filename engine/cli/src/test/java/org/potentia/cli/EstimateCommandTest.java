package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.model.Phase;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.testing.Folders;
import picocli.CommandLine;

class EstimateCommandTest {
  private static Run estimate(String line) {
    return Run.of((Object[]) ("estimate " + line).split(" +", -1));
  }

  private static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }

  @Test
  void everyKnownAnswerForAnMdpIsMatched() throws IOException {
    Map<List<String>, List<NamedCsvRecord>> tables = new HashMap<>();
    int checked = 0;
    try (var csv = CsvReader.builder().ofNamedCsvRecord(Folders.dataset("known-answers.csv"))) {
      for (NamedCsvRecord known : csv) {
        if (known.getField("observations").isEmpty()) {
          String table = known.getField("action").isEmpty() ? "states" : "actions";
          var key =
              List.of(
                  known.getField("model"),
                  known.getField("rewards"),
                  known.getField("gamma"),
                  table);
          check(known, tables.computeIfAbsent(key, EstimateCommandTest::run));
          checked++;
        }
      }
    }
    assertTrue(checked > 600, "checked " + checked);
  }

  private static List<NamedCsvRecord> run(List<String> key) {
    return Run.of(
            "estimate",
            Folders.dataset(key.get(0)),
            "--rewards=" + key.get(1),
            "--gamma=" + key.get(2),
            "--table=" + key.get(3),
            "--samples=2e4",
            "--format=csv")
        .rows();
  }

  private static void check(NamedCsvRecord known, List<NamedCsvRecord> table) {
    String action = known.getField("action");
    String quantity = known.getField("quantity");
    NamedCsvRecord row =
        table.stream()
            .filter(each -> each.getField("state").equals(known.getField("state")))
            .filter(each -> action.isEmpty() || each.getField("action").equals(action))
            .findAny()
            .orElseThrow();
    double solving = action.isEmpty() ? number(row, "error_bound") : 1e-12;
    solving /= quantity.equals("value") ? 1 - number(row, "gamma") : 1;
    assertEquals(
        number(known, "value"),
        number(row, quantity),
        4.5 * number(row, quantity + "_se") + solving,
        known.getFields().toString());
  }

  @Test
  void aDiscountsRowsDependOnNeitherTheOthersNorTheThreads() {
    String common = "grid:5x7 --slip 0.1 --samples 3000 --format csv ";
    String alone = estimate(common + "--gamma 0.99 --threads 1").out();
    String together = estimate(common + "--gamma 0.5,0.99 --threads 7").out();
    assertEquals(36, alone.lines().count());
    assertTrue(together.endsWith(alone.substring(alone.indexOf('\n'))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--gamma NaN                       | --gamma",
        "--gamma -0.1                      | [0, 1]",
        "--samples 0                       | --samples",
        "--samples 1.5                     | whole number",
        "--samples 1e999999999             | whole number",
        "--samples 10 --precision 0.1      | give one",
        "--precision 0                     | above 0",
        "--tolerance 1e-18                 | --tolerance",
        "--threads 0                       | --threads",
        "--solver newton                   | gauss-seidel",
        "--solver propagation --slip 0.1   | deterministic",
        "--gama 0.5                        | --gamma",
        "--save-samples                    | --out"
      })
  void badOptionsGetOneLineThatNamesTheRemedy(String options, String expected) {
    Run run = estimate("grid:2x2 " + options);
    assertEquals(2, run.status(), run.err());
    assertEquals("", run.out());
    assertEquals(1, run.err().lines().count(), run.err());
    assertTrue(run.err().contains(expected), run.err());
  }

  @Test
  void benchGivesEverySolverARowWithinItsBound() {
    List<NamedCsvRecord> rows =
        Run.of("bench", "grid:4x4", "--slip=0.2", "--seconds=0.05", "--format=csv").rows();
    assertEquals("auto", rows.getLast().getField("solver"));
    for (NamedCsvRecord row : rows) {
      if (row.getField("samples_per_second").isEmpty()) {
        assertTrue(row.getField("note").contains("needs"), row.toString());
      } else {
        assertTrue(number(row, "sweeps") > 0 && number(row, "max_error") <= 1e-4, row.toString());
      }
    }
    assertTrue(rows.stream().filter(row -> !row.getField("sweeps").isEmpty()).count() >= 7);
  }

  private static String onTerminal(Table table) throws IOException {
    var text = new StringWriter();
    var command = new EstimateCommand();
    new CommandLine(command).setOut(new PrintWriter(text));
    new ResultPrinter(command.output, true).print(table);
    return text.toString();
  }

  @Test
  void aTerminalGetsASummaryOfALargeTable() throws IOException {
    String text = onTerminal(Power.of("grid:9x9").estimate(Settings.DEFAULT.withSamples(500)));
    assertEquals(16, text.lines().count(), text);
    assertTrue(text.contains("81 rows. Widest 95% interval"), text);
  }

  @Test
  void aTerminalGetsTheMainColumnsOfAWideTable(@TempDir Path folder) throws IOException {
    Run.of("pair", "grid:1x2", "--samples", 20, "--out", folder);
    String text = onTerminal(StoredRun.open(folder).table());
    assertEquals(
        "state_h state_a gamma correlation power_h power_h_se power_a power_a_se",
        text.lines().findFirst().orElseThrow().replaceAll(" +", " "));
    assertTrue(text.contains("For the whole table"), text);
  }

  @Test
  void aSummaryKeepsCorrelationsApartAndNamesTheWidestRowInFull() throws IOException {
    String columns = "state_h,state_a,gamma,correlation,power_h,power_h_low,power_h_high";
    String text =
        onTerminal(
            Table.lazy(
                List.of(columns.split(",", -1)),
                80,
                row -> Table.row("h", "a" + row, 0.9, row < 40 ? 0.0 : 1.0, 0.0, 0.0, row / 79.0)));
    assertEquals(2, text.lines().filter(line -> line.startsWith("...")).count(), text);
    assertTrue(text.contains("at state_h h, state_a a79, gamma 0.9, correlation 1.0."), text);
  }

  @ParameterizedTest
  @CsvSource({"true, [####------------] 25% of 4.0M samples", "false, run: 25% of 4.0M samples"})
  void progressShowsRateAndTimeLeft(boolean terminal, String expected) {
    var text = new StringWriter();
    var nanos = new AtomicLong();
    try (var display = new ProgressDisplay(new PrintWriter(text), "run", terminal, nanos::get)) {
      display.progress(0, 4_000_000);
      assertEquals("", text.toString());
      nanos.set(25_000_000_000L);
      display.progress(1_000_000, 4_000_000);
    }
    assertTrue(text.toString().contains(expected + ", 40.0k/s, 1 min 15 s left"), text.toString());
    assertFalse(!terminal && text.toString().contains("\033"));
  }

  @Test
  void aPhaseShowsOnceItHasBeenSilentForTwoSeconds() {
    var text = new StringWriter();
    var nanos = new AtomicLong();
    try (var display = new ProgressDisplay(new PrintWriter(text), "run", false, nanos::get);
        var _ = Phase.begin("reading maze.csv")) {
      Phase.report(() -> "40%");
      for (long second = 0; second <= 12; second++) {
        nanos.set(second * 1_000_000_000);
        display.showPhase();
      }
    }
    assertEquals(
        List.of("reading maze.csv, 40%: 2 s so far", "reading maze.csv, 40%: 12 s so far"),
        text.toString().lines().toList());
    assertEquals(Optional.empty(), Phase.current());
  }
}
