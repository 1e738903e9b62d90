package org.potentia.testing;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds every kernel, so that a new one is tested without being listed. */
public final class Kernels {
  private static final Path WRITTEN = Folders.ROOT.resolve("engine/core/src/main/java");
  private static final Path DERIVED =
      Folders.ROOT.resolve("engine/core/target/generated-sources/kernels");

  private Kernels() {}

  /** Each {@code Float*Kernel.java}, and where its two twins must be. */
  public static List<Path> sources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> files = Files.walk(WRITTEN)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        if (name.matches("Float\\w*Kernel\\.java")) {
          Path derived = DERIVED.resolve(WRITTEN.relativize(file));
          sources.add(file);
          sources.add(derived.resolveSibling(name.replaceFirst("Float", "Double")));
          sources.add(derived.resolveSibling(name.replaceFirst("Float", "Scalar")));
        }
      }
    }
    return sources;
  }

  /** The full name of a source's class. */
  public static String name(Path source) {
    Path relative = (source.startsWith(WRITTEN) ? WRITTEN : DERIVED).relativize(source);
    return relative.toString().replace(".java", "").replace(File.separatorChar, '.');
  }
}
