package org.potentia.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.potentia.cli.Run;

/** Makes folders of results, and their reports. */
public final class Reports {
  /** Names that mean something to HTML, XML, JavaScript or ECharts. */
  public static final List<String> ODD_NAMES =
      List.of("</script><b id=odd>", "a<b & \"c\"", "__proto__", "constructor", "{b|x}{c}", "]]>★");

  private Reports() {}

  /** Runs a command with {@code --out}, and returns its rows. */
  public static Run run(Path folder, Object... command) {
    Run run =
        Run.of(
            Stream.concat(Stream.of(command), Stream.of("--out", folder, "--format", "csv"))
                .toArray());
    assertEquals(0, run.status(), run.err());
    return run;
  }

  /** Writes the report, and returns the names of the PNG files, without their extension. */
  public static List<String> report(Path folder, int pictures) {
    return Run.of("report", folder, "--pictures", pictures, "--format", "csv").rows().stream()
        .map(row -> Path.of(row.getField("file")).getFileName().toString())
        .filter(name -> name.endsWith(".png"))
        .map(name -> name.replace(".png", ""))
        .toList();
  }

  /** A chain of the odd names, along which the agent can stay or move on. */
  public static Path oddModel(Path folder) throws IOException {
    Path file = folder.resolve("odd.csv");
    try (CsvWriter csv = CsvWriter.builder().build(file)) {
      csv.writeRecord("state", "action", "next_state");
      for (int i = 1; i < ODD_NAMES.size(); i++) {
        csv.writeRecord(ODD_NAMES.get(i - 1), "<stay>", ODD_NAMES.get(i - 1));
        csv.writeRecord(ODD_NAMES.get(i - 1), ODD_NAMES.get(i), ODD_NAMES.get(i));
      }
    }
    return file;
  }
}
