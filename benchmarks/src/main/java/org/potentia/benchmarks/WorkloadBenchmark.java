package org.potentia.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.model.GridOptions;

/**
 * What the benchmarks share: a workload of {@code benchmarks/workloads.csv}, and the JVM's flags.
 */
@State(Scope.Thread)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {
      "--add-modules=jdk.incubator.vector",
      "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0",
      "-XX:+UseSerialGC"
    })
public abstract class WorkloadBenchmark {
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
