package org.potentia.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.report.Reports.number;
import static org.potentia.report.Reports.report;
import static org.potentia.report.Reports.run;
import static org.potentia.report.Reports.where;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.Power;
import org.potentia.cli.Run;
import org.potentia.internal.table.ColumnRows;
import org.potentia.model.BadInputException;
import org.potentia.table.Table;

/** What the saved pictures say, held to the tables that they were drawn from. */
class FiguresTest {
  @TempDir Path folder;

  private List<String> texts(String picture) throws Exception {
    return Reports.texts(folder, picture);
  }

  private String text(String picture) throws Exception {
    return String.join(" ", texts(picture));
  }

  /** Checks the cell and the number after a word such as "Highest". */
  private void assertExtreme(String picture, String word, String cell, double value)
      throws Exception {
    Matcher found =
        Pattern.compile(word + ": (\\(.*?\\)) at (-?\\d+\\.(\\d+))").matcher(text(picture));
    assertTrue(found.find(), text(picture));
    assertEquals(cell.replace(" ", ""), found.group(1).replace(" ", ""));
    assertEquals(
        value, Double.parseDouble(found.group(2)), 0.51 * Math.pow(10, -found.group(3).length()));
  }

  private static NamedCsvRecord highest(List<NamedCsvRecord> rows, String column) {
    return rows.stream().max(Comparator.comparingDouble(row -> number(row, column))).orElseThrow();
  }

  @Test
  void anAbsorbingCellIsOffTheScaleAndExtremesAreNamed() throws Exception {
    // At γ = 0, POWER is n / (n + 1) for a cell with n actions.
    Path drawing = Files.writeString(folder.resolve("t.txt"), "...#\n#.##\n#.L#\n");
    run(folder, "estimate", drawing, "--terminal", "L", "--gamma", 0);
    report(folder, 1);

    assertExtreme("power", "Highest", "(0, 1)", 0.8);
    assertTrue(
        text("power")
            .matches(
                ".*Lowest: \\(0, [02]\\) at 0.66\\d; its interval overlaps that of 1 other cell.*absorbing.*"),
        text("power"));
  }

  @Test
  void aSubtitleStatesEverySettingThatIsNotTheDefault() throws Exception {
    String rewards = "beta(2,5);(0,0)=uniform(0.25,0.75);(1,1)=uniform(0.125,0.875)";
    run(
        folder,
        "estimate",
        "grid:3x3",
        "--wrap",
        "--diagonal",
        "--slip",
        0.1,
        "--seed",
        7,
        "--rewards",
        rewards,
        "--samples",
        100);
    report(folder, 1);

    for (String phrase :
        List.of(
            "wrap = true", "diagonal = true", "slip = 0.1", "seed = 7", "uniform(0.125,0.875)")) {
      assertTrue(text("power").contains(phrase), text("power"));
    }
    assertFalse(text("power").matches(".*(…|solver|threads|false).*"), text("power"));
  }

  @Test
  void curvesHaveTheHighestStateAtEveryDiscountOrThoseAskedFor() throws Exception {
    // A junction of dead ends has the most choices now, and a corridor the most in the long run.
    var csv = new StringBuilder("state,action,next_state\n");
    for (int i = 0; i < 12; i++) {
      csv.append("c%d,stay,c%d\nc%d,on,c%d\n".formatted(i, i, i, i + 1));
      csv.append(i < 5 ? "junction,a%d,end%d\n".formatted(i, i) : "");
    }
    List<NamedCsvRecord> rows =
        run(
                folder,
                "estimate",
                Files.writeString(folder.resolve("m.csv"), csv),
                "--gamma",
                "0.1,0.2,0.999",
                "--samples",
                20_000)
            .rows();
    report(folder, 1);
    assertEquals("junction", highest(where(rows, "gamma", "0.2"), "power").getField("state"));
    assertEquals("c0", highest(where(rows, "gamma", "0.999"), "power").getField("state"));
    assertTrue(texts("power-by-gamma").containsAll(List.of("junction", "c0")));
    assertTrue(text("power-by-gamma").contains("of 19 states"));

    report(folder, 1, "--states", "c3|end1", "--states", "c7");
    assertEquals(
        List.of("c3", "c7", "end1"),
        texts("power-by-gamma").stream()
            .filter(text -> text.matches("(c|end)\\d+|junction"))
            .sorted()
            .toList());
  }

  @Test
  void theCommandPicksSettingsAScaleAndADifference() throws Exception {
    List<NamedCsvRecord> rows =
        Reports.sweep(
            folder, "model: grid:1x3\nslip: [0, 0.5]\ngamma: [0.1, 0.5, 0.9]\nsamples: 1000\n");

    List<String> pictures =
        report(folder, 6, "--at", "gamma=0.10", "--range", "shared", "--difference", "slip=0.5,0");

    assertEquals(
        List.of("power_gamma-0.1_slip-0", "power_gamma-0.1_slip-0.5"),
        pictures.stream().filter(name -> name.startsWith("power_")).toList());
    assertEquals(ticks("power_gamma-0.1_slip-0"), ticks("power_gamma-0.1_slip-0.5"));
    List<NamedCsvRecord> middle = where(rows, "gamma", "0.1", "state", "(0, 1)");
    assertExtreme(
        "power-difference_gamma-0.1",
        "Lowest",
        "(0, 1)",
        number(middle.getLast(), "power") - number(middle.getFirst(), "power"));
    assertTrue(text("power-difference_gamma-0.1").contains("slip = 0.5 minus slip = 0"));

    report(folder, 6, "--at", "gamma=0.1");
    assertFalse(ticks("power_gamma-0.1_slip-0").equals(ticks("power_gamma-0.1_slip-0.5")));
  }

  /** The numbers along the colour bar, which come before the title. */
  private List<String> ticks(String picture) throws Exception {
    List<String> texts = texts(picture);
    List<String> ticks =
        texts.subList(0, texts.lastIndexOf("POWER")).stream()
            .filter(text -> text.matches("0\\.\\d+"))
            .toList();
    assertTrue(ticks.size() > 2, texts.toString());
    return ticks;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--at; gama=0.5; did you mean 'gamma'",
        "--at; gamma=0.7; it is 0.5 or 0.9",
        "--at; gamma; needs a name and its values",
        "--difference; gamma=0.5; needs two values",
        "--range; 1:0; LOW below HIGH",
        "--range; wide; give shared",
        "--states; (7,7); no state",
        "--pictures; -1; 0 or more"
      })
  void aFaultyOptionIsRefusedBeforeAnythingIsWritten(String option, String value, String message) {
    run(folder, "estimate", "grid:2x2", "--gamma", "0.5,0.9", "--samples", 100);
    Run refused = Run.of("report", folder, option, value);
    assertEquals(2, refused.status());
    assertTrue(refused.err().contains(option) && refused.err().contains(message), refused.err());
    assertFalse(Files.exists(folder.resolve("report.html")));
  }

  @Test
  void aProgramGivesOptionsByKey() throws IOException {
    run(folder, "estimate", "grid:2x2", "--gamma", "0.5,0.7,0.9", "--samples", 100);
    List<Path> files =
        Report.write(
            folder, Map.of("at", Map.of("gamma", List.of(0.7)), "range", List.of(0.5, 1)), _ -> {});
    assertEquals(folder.resolve("figures/power_gamma-0.7.png"), files.get(1));
    assertEquals(
        List.of("stats"),
        assertThrows(BadInputException.class, () -> Report.page(folder, "", Map.of("stats", 1)))
            .keys());
  }

  @Test
  void aPageReadsALazyTableOnTheCallingThreadAlone() {
    Power power = Power.of("grid:3x5");
    Table table = power.estimate(Map.of("gamma", "0.5,1", "samples", 100));
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    Table watched =
        Table.lazy(
            table.columns(),
            table.rows().size(),
            row -> {
              readers.add(Thread.currentThread());
              return table.rows().get(row);
            });

    Report.page(watched, power.model(), Map.of(), "", Map.of());

    assertEquals(Set.of(Thread.currentThread()), readers);
    assertEquals(table, ColumnRows.copyOf(table));
  }

  @Test
  void aWorldHasAMapPanelsAndAFigureForEachVariable() throws Exception {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", Reports.world(folder), "--samples", 500).rows();

    assertTrue(
        report(folder, 1, "--difference", "vase=whole,broken")
            .containsAll(
                List.of(
                    "power-difference",
                    "power",
                    "power-panels-box",
                    "power-panels-vase",
                    "power-of-box",
                    "power-of-vase")));

    assertTrue(texts("power").containsAll(List.of("A", "V", "<", "&")));
    assertTrue(texts("power-panels-vase").containsAll(List.of("vase = whole", "vase = broken")));
    Map.Entry<String, Double> best =
        where(rows, "ended", "no").stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.getField("box"),
                    Collectors.averagingDouble(row -> number(row, "power"))))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .orElseThrow();
    assertExtreme("power-of-box", "Highest", best.getKey(), best.getValue());
    assertFalse(text("power-of-box").contains("overlaps"));
  }

  @Test
  void groupedAndFilteredTablesAreDrawnFromTheirRows() throws Exception {
    List<NamedCsvRecord> rows =
        run(
                folder,
                "estimate",
                Reports.world(folder),
                "--by",
                "agent",
                "--where",
                "vase=broken",
                "--samples",
                500,
                "--save-samples")
            .rows();
    assertEquals(List.of("power", "power-error"), report(folder, 1));

    NamedCsvRecord best = highest(rows, "power");
    assertExtreme("power", "Highest", best.getField("agent"), number(best, "power"));
    assertFalse(text("power").contains("Lowest: (3, 4)"));
    assertTrue(
        text("power").contains("where = vase=broken") && text("power").contains("absorbing"));
  }

  @Test
  void aSliceKeepsItsVariableForTheChoiceOfStates() throws Exception {
    run(folder, "estimate", Reports.world(folder), "--gamma", "0.5,0.9", "--samples", 100);
    report(folder, 1, "--at", "vase=whole", "--states", "vase=whole&box=(2,2)&A");
    assertEquals(
        List.of("agent=(1,1) box=(2,2) vase=whole ended=no"),
        texts("power-by-gamma_vase-whole").stream()
            .filter(text -> text.startsWith("agent="))
            .toList());
  }

  @Test
  void aCellsOccupancyIsTheSumOfItsStates() throws Exception {
    List<NamedCsvRecord> rows =
        run(
                folder,
                "estimate",
                Reports.world(folder),
                "--table",
                "visits",
                "--gamma",
                0.5,
                "--samples",
                200)
            .rows();
    report(folder, 1);
    assertExtreme(
        "occupancy",
        "Highest",
        "(1,1)",
        where(rows, "agent", "(1,1)").stream().mapToDouble(row -> number(row, "occupancy")).sum());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--table events --event 1e3:(0,1) --gamma 0.5,0.9; reach-by-gamma; 1e3",
        "--table events --event there:(0,1); long-run; there",
        "--table impact; impact-arrows; Impact",
        "--table impact; loss_action-up; up is not offered",
        "--table actions --agent epsilon(0.2); choice-arrows; epsilon(0.2)"
      })
  void eachTableHasFigures(String options, String picture, String phrase) throws Exception {
    run(folder, (Object[]) ("estimate grid:2x2 --samples 100 " + options).split(" ", -1));
    assertTrue(report(folder, 2).contains(picture));
    assertTrue(text(picture).contains(phrase), text(picture));
  }

  private Run compare(String gammas) {
    String command =
        "compare grid:1x3 --state 0,1 --versus 0,0 --orbit 1,2,3 --samples 100 --overwrite --gamma ";
    return run(folder, (Object[]) (command + gammas).split(" ", -1));
  }

  @Test
  void aComparisonShowsItsDifferenceItsSidesAndItsVote() throws Exception {
    compare("0.1,0.5");
    assertEquals(
        List.of("compare-power-by-gamma", "compare-power-sides-by-gamma", "vote-power-by-gamma"),
        report(folder, 1));
    assertTrue(texts("compare-power-by-gamma").contains("(0, 1) minus (0, 0)"));

    NamedCsvRecord row = where(compare("0.9").rows(), "section", "difference").getFirst();
    assertEquals(List.of("compare-power", "vote-power"), report(folder, 1));
    assertTrue(text("vote-power").contains("of 6 members, is exact"));
    assertFalse(text("vote-power").contains("samples"));
    assertEquals(
        number(row, "difference"),
        Double.parseDouble(text("compare-power").split("Difference: | \\(95", -1)[1]),
        1e-6);
  }
}
