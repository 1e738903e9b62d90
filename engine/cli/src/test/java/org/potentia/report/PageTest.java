package org.potentia.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.report.Reports.number;
import static org.potentia.report.Reports.run;
import static org.potentia.report.Reports.where;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.potentia.Power;
import org.potentia.cli.Run;
import org.potentia.table.Table;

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

  private void open(String... options) {
    Reports.report(folder, 0, options);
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
    List<NamedCsvRecord> rows =
        Reports.sweep(
            folder, "model: grid:1x3\ncorrelation: [0, 1]\nslip: [0, 0.3]\nsamples: 500\n");
    open();
    browser.advance("slip");

    NamedCsvRecord row =
        where(rows, "slip", "0.3", "correlation", "0.0", "state_h", "(0, 1)", "state_a", "(0, 1)")
            .getFirst();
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
  void aTipFollowsTheSliderAndGivesBothEndsOfItsInterval() {
    List<NamedCsvRecord> rows =
        run(
                folder,
                "estimate",
                "grid:3x5",
                "--gamma",
                "0.5,0.9",
                "--rewards",
                "beta(0.05,5)",
                "--samples",
                200)
            .rows();
    open();
    browser.hover("#power image");
    browser.press("gamma", Keys.ARROW_RIGHT);

    String tip = browser.text("#tip");
    NamedCsvRecord row = rows.get(15 + 7);
    assertTip("(1, 2)", row, "power", tip);
    String[] ends = tip.split("95%: | to |\\)$", -1);
    assertEquals(number(row, "power_low"), Double.parseDouble(ends[1]), 1e-6);
    assertEquals(number(row, "power_high"), Double.parseDouble(ends[2]), 1e-6);
  }

  @Test
  void aTipHasEveryPointUnderThePointer() {
    run(folder, "estimate", "grid:1x2", "--gamma", "0.5,0.9", "--rewards", "constant(1)");
    open();
    String tip = browser.hover("#power-by-gamma path[fill='#0072b2'][transform^='matrix(3']");
    assertTrue(tip.contains("(0, 0)") && tip.contains("(0, 1)"), tip);
  }

  @Test
  void aMoveThatACellLacksHasNoProbability() {
    run(folder, "estimate", "grid:3x3", "--table", "actions", "--samples", 100);
    open("--at", "action=up");
    assertEquals("(0, 1)\nup is not offered", browser.hover("#optimality image", 0.5, 0.1));
    assertTrue(browser.hover("#optimality image").startsWith("(1, 1)\nup: 0."));
  }

  @Test
  void aSweepShowsBothItsTablesAndWhyAJobFailed() throws IOException {
    List<NamedCsvRecord> rows =
        Reports.sweep(
            folder,
            "model: grid:3x3\ntable: [states, actions]\nsolver: [auto, propagation]\nslip: [0, 0.2]\nsamples: 100\n");
    open();
    browser.advance("slip");
    assertTip(
        "(1, 1)",
        where(rows, "table", "states", "slip", "0.2", "state", "(1, 1)").getFirst(),
        "power",
        browser.hover("#power image"));
    assertTip(
        "(1, 1)",
        where(rows, "action", "stay", "slip", "0.2", "state", "(1, 1)").getFirst(),
        "optimality_probability",
        browser.hover("#optimality image"));
    assertEquals(List.of(), browser.texts("#missing:not([hidden])"));

    browser.advance("solver");

    assertTrue(browser.text("#warnings").contains("deterministic"));
    assertEquals(1, browser.texts("#missing:not([hidden])").size());
  }

  @Test
  void theAddressKeepsTheControls() throws IOException {
    run(folder, "estimate", Reports.world(folder), "--gamma", "0.5,0.9", "--samples", 100);
    open();
    browser.advance("gamma");
    browser.choose("box", "(2,3)");
    String before = browser.text("#power");

    browser.reload();

    assertTrue(before.contains("γ = 0.9") && before.contains("box = (2,3)"), before);
    assertEquals(before, browser.text("#power"));
  }

  @Test
  void aPageInANarrowFrameIsWholeAndWorks() throws IOException {
    Power power = Power.of("grid:3x5");
    Table table = power.estimate(Map.of("gamma", "0.5,0.9", "samples", 100));
    String page = Report.page(table, power.model(), Map.of("model", "five"), "In memory", Map.of());
    browser.openFramed(
        Files.writeString(
            folder.resolve("notebook.html"),
            "<meta charset=utf-8><iframe sandbox=allow-scripts width=360 height=900 srcdoc=\""
                + page.replace("&", "&amp;").replace("\"", "&quot;")
                + "\"></iframe>"));
    browser.advance("gamma");

    assertTrue(browser.text("#power").contains("five · γ = 0.9"));
    assertEquals(
        true,
        browser.evaluate(
            "[...document.querySelectorAll('svg')].every(each => each.getBoundingClientRect().right <= innerWidth)"));
    assertEquals(true, browser.evaluate("document.documentElement.scrollWidth <= innerWidth"));
    String[] tip = browser.hover("#power image", 0.9, 0.9).split("\n|: | \\(", -1);
    assertEquals("(2, 4)", tip[0]);
    assertEquals(table.number(29, "power"), Double.parseDouble(tip[2]), 1e-6);
  }

  @Test
  void theTableIsSearchedSortedAndPaged() {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", "grid:3x12", "--gamma", "0.5,0.9", "--samples", 100).rows();
    open();
    browser.search("(1, 1");
    assertEquals(
        List.of("(1, 1)", "(1, 10)", "(1, 11)", "(1, 1)", "(1, 10)", "(1, 11)"),
        browser.texts("td:first-child"));

    browser.search("gamma=0.90 power > 0.9");
    browser.click("th button[value=power]");
    List<String> expected =
        where(rows, "gamma", "0.9").stream()
            .filter(row -> number(row, "power") > 0.9)
            .sorted(Comparator.comparingDouble(row -> -number(row, "power")))
            .map(row -> row.getField("state"))
            .toList();
    assertEquals("1 to 25 of " + expected.size() + " rows", browser.text("#table output"));
    assertEquals(expected.subList(0, 25), browser.texts("td:first-child"));
    browser.click("#table [name=on]");
    assertEquals(expected.subList(25, expected.size()), browser.texts("td:first-child"));

    browser.click("th button[value=state]");
    browser.search("gamma=0.5 (0,");
    assertEquals(
        rows.stream().limit(12).map(row -> row.getField("state")).toList(),
        browser.texts("td:first-child"));
  }

  @Test
  void aWorldsControlsPickAValueOrTheMean() throws IOException {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", Reports.world(folder), "--samples", 200).rows();
    open();
    browser.choose("vase", "whole");
    List<NamedCsvRecord> whole = where(rows, "agent", "(1,1)", "vase", "whole");
    double mean = whole.stream().mapToDouble(row -> number(row, "power")).average().orElseThrow();
    String[] pooled = browser.hover("#power image", 0.25, 0.3).split("\n|: ", -1);
    assertEquals(mean, Double.parseDouble(pooled[2]), 2e-6);
    assertEquals("mean over " + whole.size() + " states", pooled[3]);

    browser.choose("box", "(2,2)");

    assertTip(
        "(1, 1)",
        where(whole, "box", "(2,2)").getFirst(),
        "power",
        browser.hover("#power image", 0.25, 0.3));
    assertTrue(browser.hover("#power image", 0.75, 0.7).endsWith("absorbing"));
    assertEquals("(2, 2)\nno such state", browser.hover("#power image", 0.42, 0.5));
  }

  /**
   * The page draws a slice by its own script, and Java draws the saved picture. A map of visits
   * does not mark a lowest cell of 0.
   */
  @ParameterizedTest
  @CsvSource({"states, power, 2", "visits, occupancy, 1"})
  void aSliceOnThePageIsTheSavedOne(String table, String figure, int leastMarks) throws Exception {
    run(folder, "estimate", Reports.world(folder), "--table", table, "--samples", 200);
    Reports.report(folder, 1, "--at", "box=(2,3)");
    browser.open(folder.resolve("report.html"));

    List<String> saved = Reports.texts(folder, figure + "_box-2-3");
    List<String> shown = browser.texts("#" + figure + " text, #" + figure + " p");
    String marks = "[▲▽].*";
    for (String pattern : List.of("\\d\\.\\d+", marks, "[AV<&]")) {
      List<String> expected =
          saved.stream().filter(text -> text.matches(pattern)).sorted().toList();
      assertTrue(expected.size() >= (pattern.equals(marks) ? leastMarks : 2), pattern);
      assertEquals(
          expected, shown.stream().filter(text -> text.matches(pattern)).sorted().toList());
    }
  }

  @Test
  void arrowsFollowAWorldsControls() throws IOException {
    List<NamedCsvRecord> rows =
        run(folder, "estimate", Reports.world(folder), "--table", "actions", "--samples", 200)
            .rows();
    open();
    String arrows = "document.querySelector('#optimality-arrows svg').innerHTML";
    Object before = browser.evaluate(arrows);
    browser.choose("vase", "whole");
    browser.choose("box", "(2,2)");

    assertNotEquals(before, browser.evaluate(arrows));
    NamedCsvRecord row =
        where(rows, "agent", "(1,1)", "vase", "whole", "box", "(2,2)", "action", "stay").getFirst();
    assertTip(
        "(1, 1)",
        row,
        "optimality_probability",
        browser.hover("#optimality-arrows image", 0.25, 0.3));
  }

  @Test
  void aRolloutStepsAndPlaysAndItsBoxMoves() throws IOException {
    Path world =
        Files.writeString(
            folder.resolve("belt.world"),
            "#######\n#A    #\n#O>>> #\n#######\n\nA = agent\nO = box, belt(right)\n> = belt(right)\n");
    Path page = folder.resolve("play.html");
    List<NamedCsvRecord> rows =
        Run.of("rollout", world, "--steps", 3, "--animation", page, "--format", "csv").rows();
    browser.open(page);
    String box =
        "document.querySelector('#rollout path[fill=\"#8c5a2b\"]').getBoundingClientRect().x";
    double start = ((Number) browser.evaluate(box)).doubleValue();

    browser.click("nav [name=on]");
    assertTrue(browser.text("#rollout").contains("Step 1 of 3: " + rows.get(1).getField("action")));
    assertTrue(((Number) browser.evaluate(box)).doubleValue() > start + 20);
    browser.click("nav [name=back]");
    assertTrue(browser.text("#rollout").contains("Step 0 of 3"));
    browser.click("nav [name=play]");
    browser.text("[name=step][aria-valuetext='3']");
    assertEquals("Play", browser.text("nav [name=play]"));
  }

  @Test
  void variablesAndEventsStayText() throws IOException {
    String odd = "<b/id:odd>";
    Path model =
        Files.writeString(
            folder.resolve("odd.csv"),
            "state,action,next_state\n\"agent=(0,0) __proto__=007\",go,\"agent=(0,1) __proto__=%s\"\n"
                .formatted(odd));
    run(folder, "estimate", model, "--samples", 100);
    open();
    assertEquals(List.of("all", "007", odd), browser.texts("select option"));
    browser.choose("__proto__", odd);
    assertTrue(browser.text("#power").contains("__proto__ = " + odd));

    Path events = folder.resolve("events");
    run(
        events,
        "estimate",
        model,
        "--table",
        "events",
        "--event",
        "<b id=odd>:agent=(0,1)",
        "--gamma",
        "0.5,0.9",
        "--samples",
        100);
    Reports.report(events, 0);
    browser.open(events.resolve("report.html"));
    assertTrue(browser.texts("#reach-by-gamma text").contains("<b id=odd>"));
    assertEquals("<b id=odd>", browser.text("td"));
    assertEquals(List.of(), browser.texts("b"));
  }

  @Test
  void theConsoleReportsErrors() {
    run(folder, "estimate", "grid:1x2", "--samples", 100);
    open();
    browser.evaluate("console.error('seen')");
    assertEquals(1, browser.console().size());
  }
}
