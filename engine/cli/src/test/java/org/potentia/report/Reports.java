package org.potentia.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.potentia.cli.Run;
import org.w3c.dom.NodeList;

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
  public static List<String> report(Path folder, int pictures, String... options) {
    Run run =
        Run.of(
            Stream.concat(
                    Stream.of("report", folder, "--pictures", pictures, "--format", "csv"),
                    Stream.of(options))
                .toArray());
    assertEquals(0, run.status(), run.err());
    return run.rows().stream()
        .map(row -> Path.of(row.getField("file")).getFileName().toString())
        .filter(name -> name.endsWith(".png"))
        .map(name -> name.replace(".png", ""))
        .toList();
  }

  /** The texts in a saved SVG file, which must be well-formed. */
  public static List<String> texts(Path folder, String picture) throws Exception {
    Path file = folder.resolve("figures").resolve(picture + ".svg");
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(file.toFile())
            .getElementsByTagName("text");
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getTextContent().strip())
        .toList();
  }

  public static double number(NamedCsvRecord row, String column) {
    return Double.parseDouble(row.getField(column));
  }

  /** The rows that have some values, each given after its column. */
  public static List<NamedCsvRecord> where(List<NamedCsvRecord> rows, String... pairs) {
    return rows.stream()
        .filter(
            row ->
                IntStream.range(0, pairs.length / 2)
                    .allMatch(i -> row.getField(pairs[2 * i]).equals(pairs[2 * i + 1])))
        .toList();
  }

  /** Runs a sweep, of which some jobs may fail, and returns its rows. */
  public static List<NamedCsvRecord> sweep(Path folder, String yaml) throws IOException {
    Run.of("sweep", Files.writeString(folder.resolve("sweep.yaml"), yaml), "--out", folder);
    return CsvReader.builder()
        .ofNamedCsvRecord(Files.readString(folder.resolve("results.csv")))
        .stream()
        .toList();
  }

  /** Five rows and six columns, with a box drawn as markup, a vase, and an end that is certain. */
  public static Path world(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve("room.world"),
        """
        ######
        #A V #
        # <  #
        #   &#
        ######

        A = agent
        V = vase
        < = box
        & = end
        """);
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
