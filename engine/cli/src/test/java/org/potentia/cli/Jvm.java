package org.potentia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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

  /** For a command that says little on standard error. */
  static Run run(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
