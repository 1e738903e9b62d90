package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.testing.Child;
import org.potentia.testing.Folders;

/**
 * Runs Jazzer on {@link ReaderFuzzTarget}, in a JVM of its own with a small heap. For a longer
 * search, set the properties {@code fuzz.runs} and {@code fuzz.seed}.
 */
class ReaderFuzzTest {
  private static final Path RESOURCES =
      Folders.ROOT.resolve("engine/core/src/test/resources/org/potentia/format");
  private static final int HANG_SECONDS = 60;

  /** After a failure it stays, and holds the input as {@code crash-*} or {@code timeout-*}. */
  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  private final Set<String> seeded = new HashSet<>();

  @Test
  void noInputGivesAStackTraceOrAHang() throws Exception {
    writeSeeds();
    assertEquals(Set.copyOf(ReaderFuzzTarget.KINDS), seeded);
    long runs = Long.getLong("fuzz.runs", 30_000);
    Path log = folder.resolve("log");
    Process jazzer =
        new ProcessBuilder(command(runs, Long.getLong("fuzz.seed", 1)))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try (var child = new Child(jazzer, log)) {
      int status = child.status();
      List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
      String end = String.join("\n", lines.subList(Math.max(0, lines.size() - 60), lines.size()));
      assertEquals(0, status, "see " + folder + "\n" + end);
      assertTrue(end.contains("Done " + runs + " runs"), end);
      // Jazzer only warns of a class that it cannot instrument, and then searches blindly.
      assertTrue(
          lines.stream().anyMatch(line -> line.contains("Instrumented " + Models.class.getName())),
          end);
    }
  }

  private static List<String> command(long runs, long seed) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx256m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        "-XX:-OmitStackTraceInFastThrow",
        "-XX:+EnableDynamicAgentLoading",
        "-cp",
        System.getProperty("java.class.path"),
        "com.code_intelligence.jazzer.Jazzer",
        "--target_class=" + ReaderFuzzTarget.class.getName(),
        "--instrumentation_includes=org.potentia.**",
        "--custom_hook_includes=org.potentia.**",
        "-seed=" + seed,
        "-runs=" + runs,
        "-max_len=2048",
        "-timeout=" + HANG_SECONDS,
        "corpus");
  }

  private void writeSeeds() throws IOException {
    Files.createDirectory(folder.resolve("corpus"));
    for (Path file : list("seeds")) {
      seed(Models.extension(file.toString()), file);
    }
    for (Path file : list("arrays")) {
      String extension = Models.extension(file.toString());
      if (extension.equals("npz")) {
        seed("npz", file);
      } else if (extension.equals("npy")) {
        for (String kind : List.of("npy", "zipped", "rows")) {
          seed(kind, file);
        }
      }
    }
  }

  private static List<Path> list(String name) throws IOException {
    try (Stream<Path> files = Files.list(RESOURCES.resolve(name))) {
      return files.toList();
    }
  }

  private void seed(String kind, Path file) throws IOException {
    seeded.add(kind);
    Path seed = folder.resolve("corpus").resolve(kind + "-" + file.getFileName());
    try (OutputStream out = Files.newOutputStream(seed)) {
      out.write(ReaderFuzzTarget.KINDS.indexOf(kind));
      Files.copy(file, out);
    }
  }
}
