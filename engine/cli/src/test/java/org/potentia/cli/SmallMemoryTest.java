package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.lanes.VectorSupport;

/** Batches lie outside the heap, and count all the same. */
class SmallMemoryTest {
  private static final String LARGE = "estimate grid:200x200 --slip=0.2 --gamma=0.5 --samples=600";

  @TempDir Path folder;

  @BeforeEach
  void requireVectors() {
    assumeTrue(VectorSupport.BITS >= 128);
  }

  private static Run run(String flags, String command) throws Exception {
    return Jvm.run(
        new ProcessBuilder(
            Jvm.command(List.of(flags.split(" ", -1)), (Object[]) command.split(" ", -1))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:MaxDirectMemorySize=30m", "-XX:MaxRAM=630m -Xmx500m"})
  void fewerThreadsGiveTheSameTable(String flags) throws Exception {
    String command = LARGE + " --format=csv";
    Run squeezed = run(flags, command + " --threads=24");
    assertEquals(0, squeezed.status(), squeezed.err());
    assertTrue(squeezed.err().contains("using fewer threads"), squeezed.err());
    assertEquals(
        Run.of((Object[]) command.split(" ", -1)).out().hashCode(), squeezed.out().hashCode());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:MaxDirectMemorySize=20m", "-XX:MaxRAM=140m -Xmx1g"})
  void whatOneThreadCannotHoldIsRefused(String flags) throws Exception {
    Run refused = run(flags, "estimate grid:900x900 --slip=0.2 --samples=99 --threads=2");
    assertEquals(2, refused.status(), refused.err());
    assertTrue(refused.err().contains("MiB outside the heap"), refused.err());
  }

  @Test
  void aSweepFreesEachJobsBatches() throws Exception {
    Path sweep =
        Files.writeString(
            folder.resolve("sweep.yaml"),
            "model: grid:200x200\nslip: 0.2\ngamma: 0.5\nsamples: 40\nseed: [0, 1, 2, 3, 4, 5, 6, 7]");
    Run run = run("-XX:MaxDirectMemorySize=40m", "sweep " + sweep + " --threads=6 --out=" + folder);
    assertEquals(0, run.status(), run.err());
  }

  private long forecast(int threads) throws IOException {
    Path sweep =
        Files.writeString(folder.resolve("sweep.yaml"), "model: grid:10x10\ncorrelation: 0.5");
    Run run = Run.of("sweep", sweep, "--dry-run", "--format=csv", "--threads", threads);
    return Long.parseLong(run.rows().getFirst().getField("memory_mb"));
  }

  @Test
  void aForecastIsEnoughForTheBatches() throws Exception {
    long each = (forecast(11) - forecast(1)) / 10;
    Run run =
        run(
            "-XX:MaxDirectMemorySize=" + each + "m",
            "pair grid:10x10 --correlation=0.5 --samples=8 --threads=1");
    assertEquals(0, run.status(), run.err());
  }
}
