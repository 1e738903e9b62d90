package org.potentia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.potentia.testing.Child;

/** Runs the command line in a process of its own. */
final class Jvm {
  private Jvm() {}

  static List<String> command(List<String> flags, Object... args) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(List.of("-XX:+UseSerialGC", "-XX:-UsePerfData"));
    words.add("--add-exports=java.base/jdk.internal.module=ALL-UNNAMED");
    words.addAll(List.of("-cp", System.getProperty("java.class.path")));
    words.addAll(flags);
    words.add(Main.class.getName());
    Stream.of(args).map(String::valueOf).forEach(words::add);
    return words;
  }

  /** The command where no file may have more than so many blocks, of 512 or 1,024 bytes. */
  static List<String> withSmallFiles(int blocks, List<String> command) {
    return Stream.concat(
            Stream.of("sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh"),
            command.stream())
        .toList();
  }

  /** Reads through pipes, which a limit on the size of files does not reach. */
  static Run run(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    return finish(process, process.getInputStream());
  }

  /** Like {@link #run}, with nobody to read the output. */
  static Run runIntoClosedPipe(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    process.getInputStream().close();
    return finish(process, InputStream.nullInputStream());
  }

  private static Run finish(Process process, InputStream output) throws InterruptedException {
    try {
      CompletableFuture<String> out = read(output);
      CompletableFuture<String> err = read(process.getErrorStream());
      assertTrue(process.waitFor(Child.TIMEOUT), "still running: " + process.info());
      return new Run(process.exitValue(), out.join(), err.join());
    } finally {
      process.destroyForcibly();
    }
  }

  private static CompletableFuture<String> read(InputStream in) {
    return CompletableFuture.supplyAsync(
            () -> new String(Uncheck.get(in::readAllBytes), UTF_8),
            Thread.ofPlatform().daemon()::start)
        .orTimeout(2 * Child.TIMEOUT.toSeconds(), SECONDS);
  }
}
