package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.internal.lanes.VectorSupport;
import org.potentia.store.StoredRun;
import org.potentia.testing.Child;

/** Real processes are killed, interrupted and starved of disk, and the results do not change. */
@DisabledOnOs(OS.WINDOWS)
class SurvivalTest {
  private static final int KILLED = 128 + 9;

  @TempDir static Path shared;
  private static Path sweep;
  private static String undisturbed;

  @TempDir Path out;

  @BeforeAll
  static void runUndisturbed() throws IOException {
    sweep =
        Files.writeString(
            shared.resolve("sweep.yaml"),
            """
            model: ["grid:2x2", "grid:16x16"]
            gamma: [0.5, 0.9]
            seed: [0, 1]
            samples: [301, 100001]
            """);
    Path reference = shared.resolve("undisturbed");
    assertEquals(0, Run.of("sweep", sweep, "--out", reference).status());
    undisturbed = Files.readString(reference.resolve("results.csv"));
  }

  private static Child start(List<String> command) throws IOException {
    return Child.start(new ProcessBuilder(command), shared.resolve("log"));
  }

  private List<String> sweepCommand(List<String> flags, int threads) {
    return Jvm.command(
        flags, "sweep", sweep, "--out", out, "--threads", threads, "--checkpoint-seconds", 0.01);
  }

  private void awaitCheckpoint(Child child) throws Exception {
    List<String> before = Child.checkpoints(out);
    child.await(() -> !Child.checkpoints(out).equals(before));
  }

  private String state() {
    return Run.of("status", out, "--format=csv").rows().getFirst().getField("state");
  }

  private void assertResumesToTheSameBytes() throws IOException {
    Run resumed = Run.of("sweep", sweep, "--out", out);
    assertEquals(0, resumed.status(), resumed.err());
    assertFalse(resumed.err().contains("damaged"), resumed.err());
    assertEquals(undisturbed, Files.readString(out.resolve("results.csv")));
  }

  @Test
  void twentyKills() throws Exception {
    var random = new Random(1);
    long rows = 0;
    for (int kill = 0; kill < 20; kill++) {
      try (Child child = start(sweepCommand(List.of(), 1 + random.nextInt(4)))) {
        // Most kills fall amid sampling and saving; the others wherever starting has got to.
        if (kill % 4 != 3) {
          awaitCheckpoint(child);
        }
        Thread.sleep(random.nextInt(kill % 4 != 3 ? 60 : 600));
        child.process().destroyForcibly();
        assertEquals(KILLED, child.status(), child.err());
      }
      List<String> lines = Files.readAllLines(out.resolve("results.csv"));
      assertTrue(undisturbed.lines().toList().containsAll(lines) && lines.size() >= rows);
      rows = lines.size();
    }
    assertTrue(rows > 1);
    assertEquals("stopped", state());
    assertResumesToTheSameBytes();
  }

  @Test
  void aLiveRunIsSeenAndKeepsItsFolderAndSavesOnASignal() throws Exception {
    List<String> command =
        Jvm.command(
            List.of(),
            "estimate",
            "grid:8x8",
            "--samples=1e13",
            "--out",
            out,
            "--checkpoint-seconds=1e6");
    try (Child child = start(command)) {
      child.await(
          () -> Files.exists(out.resolve("status.json")) && StoredRun.status(out).samples() > 5000);
      assertEquals("running", state());
      assertTrue(Run.of("estimate", "grid:2x2", "--out", out).err().contains("another run"));
      assertEquals(List.of(), Child.checkpoints(out));
      // Not SIGINT, which background jobs ignore. The JVM handles the two alike.
      child.process().destroy();
      assertEquals(128 + 15, child.status(), child.err());
    }
    assertEquals(1, Child.checkpoints(out).size());
    assertEquals("stopped", state());
  }

  @Test
  void aFailedWrite() throws Exception {
    // Files may have 16 or 32 KiB, by the shell: enough for the small model's jobs only.
    try (Child child = start(Jvm.withSmallFiles(32, sweepCommand(List.of(), 1)))) {
      assertEquals(1, child.status());
      assertTrue(child.err().contains("potentia: cannot write"), child.err());
      assertFalse(child.err().contains("Exception"), child.err());
    }
    assertTrue(Child.checkpoints(out).size() >= 8);
    assertTrue(undisturbed.startsWith(Files.readString(out.resolve("results.csv"))));
    assertResumesToTheSameBytes();
  }

  @Test
  void aKillWhileSavingSamplesToAPrecision() throws Exception {
    String estimate = "estimate grid:3x3 --gamma=0.5,0.9 --precision=3e-4 --save-samples --out=";
    Object[] words = (estimate + out + " --checkpoint-seconds=0.01").split(" ", -1);
    try (Child child = start(Jvm.command(List.of(), words))) {
      // The first checkpoints only mark the jobs' folders.
      child.await(() -> Files.exists(out.resolve("status.json")));
      awaitCheckpoint(child);
    }
    assertFalse(Files.exists(out.resolve("power.npy")));
    assertEquals(0, Run.of(words).status());
    Path fresh = shared.resolve("samples");
    Run.of((Object[]) (estimate + fresh).split(" ", -1));
    for (String file : List.of("states.csv", "rewards.npy", "power.npy")) {
      assertEquals(-1, Files.mismatch(fresh.resolve(file), out.resolve(file)), file);
    }
  }

  @Test
  void resumingOnAnotherKernelSaysSo() throws Exception {
    assumeTrue(VectorSupport.BITS > 128);
    try (Child child = start(sweepCommand(List.of("-XX:MaxVectorSize=16"), 2))) {
      child.await(() -> Child.checkpoints(out).size() > 2);
    }
    Run resumed = Run.of("sweep", sweep, "--out", out);
    assertEquals(0, resumed.status());
    assertTrue(resumed.err().contains("float-128"), resumed.err());
  }
}
