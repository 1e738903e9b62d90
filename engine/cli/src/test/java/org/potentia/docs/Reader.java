package org.potentia.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.potentia.testing.Child;
import org.potentia.testing.Folders;

/** Someone who tries a page out, in a scratch folder that looks like the checkout's root. */
record Reader(Path folder) {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** Stands in for the launcher, which would start a build inside this one. */
  private static final String LAUNCHER =
      """
      #!/usr/bin/env bash
      exec "$TEST_JAVA" -XX:+UseSerialGC --add-exports=java.base/jdk.internal.module=ALL-UNNAMED \\
        org.potentia.cli.Main "$@"
      """;

  static Reader in(Path folder) throws IOException {
    PathUtils.copyDirectory(Folders.ROOT.resolve("datasets"), folder.resolve("datasets"));
    Path launcher = Files.createDirectory(folder.resolve("scripts")).resolve("potentia");
    Files.writeString(launcher, LAUNCHER).toFile().setExecutable(true);
    return new Reader(folder);
  }

  /** Saves a program, runs it with an interpreter, and returns what it prints. It must succeed. */
  List<String> run(String file, List<String> program, String... interpreter)
      throws IOException, InterruptedException {
    Path out = folder.resolve("reader.out");
    Path err = folder.resolve("reader.err");
    var builder = new ProcessBuilder(interpreter).directory(folder.toFile());
    builder.command().add(Files.write(folder.resolve(file), program).toString());
    builder.redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("TEST_JAVA", JAVA);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    builder
        .environment()
        .put("PATH", folder.resolve("scripts") + File.pathSeparator + System.getenv("PATH"));
    try (var child = new Child(builder.start(), err)) {
      int status = child.status();
      assertEquals(0, status, child.err());
    }
    return Files.readAllLines(out);
  }
}
