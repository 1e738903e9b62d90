package org.potentia.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.model.GridOptions;

/** A benchmark on each workload of {@code benchmarks/workloads.csv}. */
public abstract class WorkloadBenchmark extends ForkedBenchmark {
  @Param({"open", "open-0.9", "maze", "slip", "slip-0.9", "restless", "garnet", "tiny"})
  public String workload = "";

  /** Sets the benchmark up. */
  abstract void prepare(Subject subject, Settings settings);

  @Setup
  public final void load() throws IOException {
    try (var rows = CsvReader.builder().ofNamedCsvRecord(Path.of("benchmarks/workloads.csv"))) {
      NamedCsvRecord row =
          rows.stream()
              .filter(each -> each.getField("name").equals(workload))
              .findAny()
              .orElseThrow();
      boolean restless = Boolean.parseBoolean(row.getField("restless"));
      GridOptions grid =
          GridOptions.DEFAULT
              .withSlip(Double.parseDouble(row.getField("slip")))
              .withStay(!restless)
              .withWrap(restless);
      prepare(
          new Subject(Models.read(row.getField("model"), ReadOptions.DEFAULT.withGrid(grid))),
          Settings.DEFAULT.withGamma(Double.parseDouble(row.getField("gamma"))));
    }
  }
}
