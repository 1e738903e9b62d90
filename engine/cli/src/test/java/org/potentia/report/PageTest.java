package org.potentia.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.report.Reports.run;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The page in a real browser. Once asked for, these fail if there is none. */
@EnabledIfSystemProperty(named = "potentia.browser", matches = "true")
class PageTest {
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = new Browser();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void theConsoleStaysEmpty() {
    assertEquals(List.of(), browser.console());
  }

  private void open() {
    Reports.report(folder, 0);
    browser.open(folder.resolve("report.html"));
  }

  /** Checks that a tip starts with a name, and then with this row's number. */
  private static void assertTip(String name, NamedCsvRecord row, String column, String tip) {
    String[] words = tip.split("\n|: | \\(95%", -1);
    assertEquals(name, words[0]);
    assertEquals(Double.parseDouble(row.getField(column)), Double.parseDouble(words[2]), 1e-6);
  }

  @Test
  void theSliderChangesTheMapAndHoveringGivesItsNumbers() {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", "grid:3x5", "--gamma", "0.5,0.9", "--samples", 1000).rows();
    open();
    assertTrue(browser.text("#power").contains("γ = 0.5"));
    assertTip("(1, 2)", rows.get(7), "power", browser.hover("#power image"));

    browser.advance("gamma");

    assertTrue(browser.text("#power").contains("γ = 0.9"));
    assertTip("(1, 2)", rows.get(15 + 7), "power", browser.hover("#power image"));
    assertEquals(0L, browser.evaluate("performance.getEntriesByType('resource').length"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"uniform(-3e-9,-1e-9)", "uniform(0,1e14)"})
  void hoveringKeepsFourDigitsAtAnyScale(String rewards) {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", "grid:3x5", "--rewards", rewards, "--samples", 1000).rows();
    open();
    double shown = Double.parseDouble(browser.hover("#power image").split("\n|: | \\(", -1)[2]);
    assertEquals(1, shown / Double.parseDouble(rows.get(7).getField("power")), 1e-3);
  }

  @Test
  void aSweepHasASliderForEachSettingAndPanelsNameBothAgentsCells() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sweep.yaml"),
            "model: grid:1x3\ncorrelation: [0, 1]\nslip: [0, 0.3]\nsamples: 500\n");
    run(folder, "sweep", file);
    open();
    browser.advance("slip");

    NamedCsvRecord row =
        CsvReader.builder()
            .ofNamedCsvRecord(Files.readString(folder.resolve("results.csv")))
            .stream()
            .filter(
                each ->
                    Stream.of("slip", "correlation", "state_h", "state_a")
                        .map(each::getField)
                        .toList()
                        .equals(List.of("0.3", "0.0", "(0, 1)", "(0, 1)")))
            .findFirst()
            .orElseThrow();
    assertTip("H (0, 1), A (0, 1)", row, "power_a", browser.hover("#power-a image"));
  }

  @Test
  void namesStayText() throws IOException {
    List<NamedCsvRecord> rows =
        run(
                folder,
                "estimate",
                Reports.oddModel(folder),
                "--gamma",
                "0.5,0.9",
                "--samples",
                1000,
                "--save-samples")
            .rows();
    open();
    browser.advance("gamma");

    for (String name : Reports.ODD_NAMES) {
      assertTrue(browser.text("#power-graph").contains(name), name);
    }
    // The first state has the most options, so it is ranked first.
    String tip = browser.hover("#power-ranking path[fill='#0072b2']");
    assertTip(Reports.ODD_NAMES.getFirst(), rows.get(Reports.ODD_NAMES.size()), "power", tip);
    assertEquals(0L, browser.evaluate("document.querySelectorAll('#odd').length"));
  }

  @Test
  void theConsoleReportsErrors() {
    run(folder, "estimate", "grid:1x2", "--samples", 100);
    open();
    browser.evaluate("console.error('seen')");
    assertEquals(1, browser.console().size());
  }
}
