package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.potentia.testing.Folders;

/**
 * Small inputs of the kinds that break solvers. {@code cases.csv} says why each result is right.
 */
class CasesTest {
  private static final Path CASES =
      Folders.ROOT.resolve("engine/cli/src/test/resources/org/potentia/cli/cases");

  /** One expected value is itself an estimate, with a standard error below 1e-4. */
  private static final double REFERENCE_ERROR = 4e-4;

  /** The wrong answers that the cases describe are at least 0.04 from the right ones. */
  private static final double WIDEST_MARGIN = 0.02;

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "cases/cases.csv", numLinesToSkip = 1)
  void givesItsResult(
      String file, String arguments, String expect, String state, String value, String why) {
    var words = new ArrayList<Object>(List.of("estimate", CASES.resolve(file)));
    words.addAll(List.of((arguments + " --samples 8192 --format csv").split(" ", -1)));
    Run run = Run.of(words.toArray());
    if (expect.equals("error")) {
      assertEquals(2, run.status(), why);
      assertEquals("", run.out());
      assertEquals(1, run.err().lines().count(), run.err());
      assertTrue(run.err().replace(CASES.toString(), "").contains(value), run.err());
    } else {
      NamedCsvRecord row =
          run.rows().stream()
              .filter(r -> r.getField("state").equals(state))
              .findAny()
              .orElseThrow();
      double margin = 5 * number(row, "power_se") + number(row, "error_bound") + REFERENCE_ERROR;
      assertTrue(margin < WIDEST_MARGIN, "too wide to tell: " + margin);
      assertEquals(Double.parseDouble(value), number(row, expect), margin, why);
    }
  }

  private static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }
}
