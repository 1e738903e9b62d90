package org.potentia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A process that a test watches and stops. */
public record Child(Process process, Path log) implements AutoCloseable {
  /** Half a test's own limit, so that a failure shows what the process wrote. */
  public static final Duration TIMEOUT =
      Duration.ofMinutes(Long.getLong("test.minutes", 10)).dividedBy(2);

  public static Child start(ProcessBuilder builder, Path log) throws IOException {
    builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).redirectError(log.toFile());
    return new Child(builder.start(), log);
  }

  /** Waits for something that must happen while the process lives. */
  public void await(Callable<Boolean> condition) throws Exception {
    Instant limit = Instant.now().plus(TIMEOUT);
    while (!condition.call()) {
      assertTrue(process.isAlive() && Instant.now().isBefore(limit), err());
      Thread.sleep(10);
    }
  }

  public int status() throws IOException, InterruptedException {
    assertTrue(process.waitFor(TIMEOUT), err());
    return process.exitValue();
  }

  public String err() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  /** Differs whenever a checkpoint in the run's folder has been written. */
  public static List<String> checkpoints(Path out) {
    List<String> stamps = new ArrayList<>();
    addCheckpoints(out.resolve("checkpoints").toFile(), stamps);
    return stamps.stream().sorted().toList();
  }

  private static void addCheckpoints(File file, List<String> stamps) {
    File[] files = file.listFiles();
    if (files != null) {
      Stream.of(files).forEach(each -> addCheckpoints(each, stamps));
    } else if (file.getName().matches(".*\\.(ckpt|bundle)")) {
      stamps.add(file + " " + file.lastModified());
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly().onExit().orTimeout(1, MINUTES).join();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }
}
