package org.potentia.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.cli.Potentia;
import org.potentia.internal.lanes.VectorSupport;
import org.potentia.store.StoredRun;
import org.potentia.testing.Child;
import org.potentia.testing.Folders;

/** Sweeps on executor processes, on loopback, started as the launcher starts them. */
@EnabledOnOs(OS.LINUX)
class SparkSweepTest {
  private static final String LAUNCH =
      """
      source scripts/start.sh
      source scripts/spark.sh
      use_spark "$PWD/engine/cli/target" "$PWD/engine/spark/target" "$@"
      start "$JAVA_HOME/bin/java" "$PWD/engine/cli/target" "$@"
      """;

  @TempDir Path folder;
  private Path sweep;
  private Path out;

  @BeforeEach
  void writeSweep() throws IOException {
    out = folder.resolve("out");
    sweep =
        Files.writeString(
            folder.resolve("sweep.yaml"),
            """
            model: ["grid:16x16", "grid:2x2"]
            gamma: [0.5, 0.9]
            samples: 100001
            """);
  }

  private Child start(String master, String javaOptions) throws IOException {
    var builder = new ProcessBuilder("bash", "-c", LAUNCH, "bash", "sweep", sweep.toString());
    builder
        .command()
        .addAll(List.of("--out=" + out, "--spark=" + master, "--checkpoint-seconds=0.1"));
    builder.directory(Folders.ROOT.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("POTENTIA_JAVA_OPTS", javaOptions);
    return Child.start(builder, folder.resolve("log"));
  }

  private static List<ProcessHandle> executors(Child driver) {
    return driver
        .process()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("java"))
        .toList();
  }

  @Test
  void aKilledExecutorChangesNoByte() throws Exception {
    try (Child driver = start("local-cluster[2,1,512]", "")) {
      driver.await(() -> executors(driver).size() == 2 && !Child.checkpoints(out).isEmpty());
      assertTrue(executors(driver).getFirst().destroyForcibly());
      assertFalse(StoredRun.status(out).isOver());
      assertEquals(0, driver.status(), driver.err());
      assertTrue(
          driver.err().lines().allMatch(line -> line.matches(".* jobs: .*|.* so far")),
          driver.err());
    }
    assertEqualsARunOnThreads();
  }

  /** A resumed job that counts as slow starts with the pieces of a block. */
  @Test
  void piecesChangeNoByte() throws Exception {
    String yaml = "model: grid:48x48\ngamma: 0.9999\nsamples: ";
    Files.writeString(sweep, yaml + 16384);
    runOnThreads(out);
    Files.writeString(sweep, yaml + 18001);
    try (Child driver = start("local[2]", "")) {
      assertEquals(0, driver.status(), driver.err());
    }
    assertEqualsARunOnThreads();
  }

  private void runOnThreads(Path into) {
    var nowhere = new PrintWriter(Writer.nullWriter());
    assertEquals(0, Potentia.run(nowhere, nowhere, "sweep", sweep.toString(), "--out=" + into));
  }

  private void assertEqualsARunOnThreads() throws IOException {
    Path alone = folder.resolve("alone");
    runOnThreads(alone);
    assertEquals(-1, Files.mismatch(alone.resolve("results.csv"), out.resolve("results.csv")));
  }

  @Test
  void executorsGetTheCompilerFlagsAndASitesSerializerDoesNoHarm() throws Exception {
    String kryo =
        "-Dspark.serializer=org.apache.spark.serializer.KryoSerializer"
            + " -Dspark.kryo.registrationRequired=true";
    try (Child driver = start("local-cluster[1,1,512]", kryo)) {
      driver.await(() -> !executors(driver).isEmpty() && !Child.checkpoints(out).isEmpty());
      Path arguments = Path.of("/proc/" + executors(driver).getFirst().pid() + "/cmdline");
      List<String> given = List.of(Files.readString(arguments).split("\0", -1));
      List<String> flags =
          Files.readAllLines(Folders.ROOT.resolve("scripts/compiler.flags")).stream()
              .filter(line -> line.startsWith("-"))
              .toList();
      assertTrue(!flags.isEmpty() && given.containsAll(flags), given.toString());
      assertEquals(0, driver.status(), driver.err());
    }
    assertEqualsARunOnThreads();
  }

  @Test
  void aClusterThatCanStartNoExecutorIsReported() throws Exception {
    // The worker has one core.
    String options = "-Dspark.executor.cores=2 -Dspark.potentia.executorWait=17s";
    try (Child driver = start("local-cluster[1,1,512]", options)) {
      assertEquals(1, driver.status(), driver.err());
      assertTrue(driver.err().contains("note: waiting up to 17 seconds"), driver.err());
      assertTrue(driver.err().contains("potentia: no Spark executor has started"), driver.err());
    }
  }

  @Test
  void anExecutorWithOtherVectorsIsRefused() throws Exception {
    assumeTrue(VectorSupport.BITS > 128);
    String options = "-Dspark.executor.extraJavaOptions=-XX:MaxVectorSize=16";
    try (Child driver = start("local-cluster[1,1,512]", options)) {
      assertEquals(1, driver.status(), driver.err());
      assertTrue(driver.err().matches("(?s).*an executor runs \\w+ on float-128.*"), driver.err());
    }
    assertEquals(List.of(), Child.checkpoints(out));
  }
}
