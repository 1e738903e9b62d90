package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write that fails gives one message with the file's name, and leaves no part of the file. */
@DisabledOnOs(OS.WINDOWS)
class FullDiskTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "convert grid:20x20 --out=m.csv, m.csv",
    "generate maze --size=201x201 --out=m.txt, m.txt",
    "rollout grid:3x3 --steps=2 --animation=a.gif, a.gif",
    "rollout grid:3x3 --animation=a.html, a.html",
    "report run --pictures=0, run/report.html",
    "report run, run/report.html",
    "estimate grid:3x3 --samples=9 --gamma=GAMMAS --out=new, new/states.csv",
    "sweep sweep.yaml --out=new, new/results.csv"
  })
  void inEveryCommand(String command, String file) throws Exception {
    String gammas =
        String.join(",", Stream.iterate(10, i -> i + 1).limit(49).map(i -> "0." + i).toList());
    Files.writeString(
        folder.resolve("sweep.yaml"), "model: grid:3x3\nsamples: 9\ngamma: " + gammas);
    Run.of("estimate", "grid:1x2", "--samples=9", "--out", folder.resolve("run"));
    Object[] words = command.replace("GAMMAS", gammas).split(" ", -1);
    List<String> limited = Jvm.withSmallFiles(16, Jvm.command(List.of(), words));

    Run run = Jvm.run(new ProcessBuilder(limited).directory(folder.toFile()));
    assertEquals(1, run.status(), run.err());
    List<String> lines = run.err().lines().filter(line -> !line.startsWith("WARNING")).toList();
    assertEquals(1, lines.size(), run.err());
    assertTrue(lines.getFirst().startsWith("potentia: cannot write " + file + " ("), run.err());
    Path target = folder.resolve(file);
    // A sweep has published its header before any job.
    assertFalse(Files.exists(target) && !Files.readString(target).endsWith("\n"));
    assertEquals(command.startsWith("sweep"), Files.exists(target));
    try (Stream<Path> files = Files.walk(folder)) {
      assertEquals(List.of(), files.filter(each -> each.toString().endsWith("partial")).toList());
    }
  }
}
