package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** One run of the command line, inside the test's JVM. */
public record Run(int status, String out, String err) {
  /** Progress comes and goes with the machine's speed, so it is left out. */
  public Run {
    err = err.replaceAll("(?m)^.*(: \\d+% of \\S+ samples.*|: [\\d hmins]+ so far)\\R", "");
  }

  public static Run of(Object... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] words = Stream.of(args).map(String::valueOf).toArray(String[]::new);
    int status = Potentia.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Run(status, out.toString(), err.toString());
  }

  /** The rows of a successful run with {@code --format csv}. */
  public List<NamedCsvRecord> rows() {
    assertEquals(0, status, err);
    return CsvReader.builder().ofNamedCsvRecord(out).stream().toList();
  }
}
