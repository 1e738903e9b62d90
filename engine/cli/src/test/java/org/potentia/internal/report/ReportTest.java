package org.potentia.internal.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.report.Reports.report;
import static org.potentia.report.Reports.run;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.cli.Run;
import org.potentia.internal.report.chart.Box;
import org.potentia.internal.report.chart.CellMap;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.report.chart.Reading;
import org.potentia.report.Reports;

class ReportTest {
  @TempDir Path folder;

  @Test
  void aMapShowsEachCellInItsPlaceAndSavesAtMostSoManyViews() throws Exception {
    // At γ = 0, POWER is n / (n + 1) for a cell with n actions.
    Path drawing = Files.writeString(folder.resolve("t.txt"), "...#\n#.##\n");
    run(folder, "estimate", drawing, "--gamma", "0,0.1,0.2,0.3,0.9");

    assertEquals(
        List.of(
            "power_gamma-0",
            "power_gamma-0.9",
            "power-error_gamma-0",
            "power-error_gamma-0.9",
            "power-by-gamma"),
        report(folder, 2));

    BufferedImage image = ImageIO.read(folder.resolve("figures/power_gamma-0.png").toFile());
    assertEquals(Colors.WALL, colorOfCell(image, 1, 0));
    assertEquals(Colors.WALL, colorOfCell(image, 0, 3));
    assertTrue(green(colorOfCell(image, 0, 1)) > 0xe0, "the junction is yellow");
    assertTrue(green(colorOfCell(image, 1, 1)) < 0x10, "a dead end is purple");
    assertTrue(texts("power_gamma-0").containsAll(List.of("0.800", "0.667", "Row", "Column")));
  }

  @Test
  void aPageOfMillionsOfCellsHoldsOnlyTheirColors() {
    var cells = new Cells(1, 2, false);
    var chart = new Chart(0, 0, "", "");
    Estimates values = Estimates.plain(new double[2], new BitSet());
    new CellMap(chart, CellMap.box(cells, 0, 0, 100), cells, new BitSet())
        .show(new Reading("worth", "", values, row -> row, List.of()));
    assertTrue(chart.document(Medium.pageOf(1_000_000)).toString().contains("worth"));
    assertFalse(chart.document(Medium.pageOf(3_000_000)).toString().contains("worth"));
  }

  private static int colorOfCell(BufferedImage image, int row, int column) {
    var cells = new Cells(2, 4, false);
    Box map = CellMap.box(cells, CellMap.LEFT, Chart.TOP, MapSheet.side(cells));
    double size = map.width() / cells.width();
    return image.getRGB(
            (int) (2 * (map.x() + (column + 0.1) * size)),
            (int) (2 * (map.y() + (row + 0.1) * size)))
        & 0xffffff;
  }

  private static int green(int rgb) {
    return rgb >> 8 & 0xff;
  }

  @Test
  void namesStayText() throws Exception {
    run(
        folder,
        "estimate",
        Reports.oddModel(folder),
        "--gamma",
        "0.5,0.9",
        "--samples",
        500,
        "--save-samples");

    assertEquals(
        List.of(
            "power-graph_gamma-0.5",
            "power-ranking_gamma-0.5",
            "power-by-gamma",
            "power-samples_gamma-0.5",
            "power-sample-pairs_gamma-0.5",
            "reward-samples"),
        report(folder, 1));

    for (String picture :
        List.of(
            "power-graph_gamma-0.5",
            "power-ranking_gamma-0.5",
            "power-by-gamma",
            "reward-samples")) {
      assertTrue(texts(picture).containsAll(Reports.ODD_NAMES), picture + texts(picture));
    }
    assertFalse(Files.readString(folder.resolve("report.html")).contains("<b id=odd>"));
  }

  @Test
  void actionsGetAMapForEachMoveAndArrowsIfTheyFit() {
    run(
        folder,
        "estimate",
        "grid:3x3",
        "--table",
        "actions",
        "--diagonal",
        "--gamma",
        "0.5,0.9",
        "--samples",
        100);
    assertEquals(
        List.of(
            "optimality-arrows_gamma-0.5",
            "optimality_gamma-0.5_action-stay",
            "optimality-by-gamma_state-0-0"),
        report(folder, 1));

    Path large = folder.resolve("large");
    run(large, "estimate", "grid:2x65", "--table", "actions", "--samples", 100);
    assertEquals(List.of("optimality_action-stay", "optimality_action-right"), report(large, 2));
  }

  @Test
  void twoAgentsGetPanelsAndAlignment() throws Exception {
    Run pair =
        run(folder, "pair", "grid:1x3", "--correlation", "0,1", "--samples", 500, "--save-samples");

    assertEquals(
        List.of(
            "power-h_correlation-0",
            "power-h-error_correlation-0",
            "power-h-by-correlation",
            "power-a_correlation-0",
            "power-a-error_correlation-0",
            "power-a-by-correlation",
            "h-against-a_correlation-0",
            "alignment-by-correlation",
            "mean-power-by-correlation",
            "power-h-samples_correlation-0",
            "power-a-samples_correlation-0",
            "reward-sample-pairs_correlation-0"),
        report(folder, 1));
    double[] ends =
        Stream.of("", "_low", "_high")
            .mapToDouble(
                end -> Double.parseDouble(pair.rows().getFirst().getField("alignment" + end)))
            .toArray();
    Matcher title =
        Pattern.compile("alignment (\\S+) \\(95%: (\\S+) to (\\S+)\\)")
            .matcher(text("h-against-a_correlation-0"));
    assertTrue(title.find());
    for (int i = 0; i < ends.length; i++) {
      assertEquals(ends[i], Double.parseDouble(title.group(i + 1)), 0.01);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "gamma"})
  void aVariableThatLooksLikeAnothersColumnKeepsItsOwnValues(String name) throws Exception {
    var csv = new StringBuilder("state,action,next_state\n");
    for (String state : List.of("%1$s=a var_%1$s=c", "%1$s=b var_%1$s=c", "%1$s=b var_%1$s=d")) {
      csv.append((state + ",stay," + state + "\n").formatted(name));
    }
    Path model = Files.writeString(folder.resolve("m.csv"), csv);
    String longer = "var_" + name;
    for (String by : List.of("", longer + "," + name)) {
      Stream<Object> command = Stream.of("estimate", model, "--samples", 20, "--overwrite");
      run(
          folder,
          Stream.concat(command, Stream.of("--by", by).filter(_ -> !by.isEmpty())).toArray());
      report(folder, 1);
      assertTrue(texts("power-of-" + name).containsAll(List.of(name + "=a", name + "=b")));
      assertTrue(texts("power-of-" + longer).containsAll(List.of(longer + "=c", longer + "=d")));
    }
  }

  @Test
  void aLargeMapOfVisitsShowsThePartThatPlayReaches() throws Exception {
    // At γ = 0 all the time is spent at the start.
    run(
        folder,
        "estimate",
        "grid:40x50",
        "--table",
        "visits",
        "--start",
        "(23, 31)",
        "--gamma",
        0,
        "--samples",
        2);
    report(folder, 1);

    assertTrue(texts("occupancy").containsAll(List.of("20", "29", "30", "39")));
    assertFalse(texts("occupancy").contains("19"));
    assertTrue(text("occupancy").contains("Highest: (23, 31) at 1"), text("occupancy"));
    assertTrue(text("occupancy").contains("40 × 50 map. The estimates in the rest sum to 0."));
    assertFalse(text("occupancy").contains("Lowest"));
  }

  @Test
  void solversAreCompared() throws Exception {
    Run bench = run(folder, "bench", "grid:2x2", "--slip", 0.1, "--seconds", 0.01, "--threads", 1);

    assertEquals(List.of("solver-speed", "solver-sweeps", "solver-error"), report(folder, 1));
    assertTrue(
        texts("solver-speed")
            .containsAll(bench.rows().stream().map(row -> row.getField("solver")).toList()));
    assertTrue(text("solver-speed").contains("propagation: it needs a deterministic model"));
  }

  @Test
  void oneSampleOfEqualRewardsStillDraws() {
    run(
        folder,
        "estimate",
        "grid:1x1",
        "--rewards",
        "constant(0)",
        "--samples",
        1,
        "--save-samples");
    assertTrue(report(folder, 1).contains("power"));
  }

  @Test
  void figuresSayHowOftenActionsAreUndecided() throws Exception {
    String command =
        "estimate grid:3x3 --sees nothing --slip 0.2 --max-beliefs 2 --samples 100 --table actions";
    double most =
        run(folder, (Object[]) command.split(" ", -1)).rows().stream()
            .mapToDouble(row -> Double.parseDouble(row.getField("undecided")))
            .max()
            .orElseThrow();
    assertTrue(most > 0);
    for (String picture : report(folder, 1)) {
      String phrase = "up to " + (int) most + "% undecided";
      assertTrue(String.join(" ", texts(picture)).contains(phrase), picture);
    }
  }

  @Test
  void foldersThatHoldNoWholeRunAreRefused() throws IOException {
    Run empty = Run.of("report", folder);
    assertEquals(2, empty.status());
    assertTrue(empty.err().contains("name a folder given to --out"), empty.err());

    run(folder, "estimate", "grid:2x2", "--samples", 100);
    Path table = folder.resolve("states.csv");
    Files.write(table, Files.readAllLines(table).subList(0, 3));
    Run cut = Run.of("report", folder);
    assertEquals(2, cut.status());
    assertTrue(cut.err().contains("states.csv"), cut.err());
  }

  private String text(String picture) throws Exception {
    return String.join(" ", texts(picture));
  }

  private List<String> texts(String picture) throws Exception {
    return Reports.texts(folder, picture);
  }
}
