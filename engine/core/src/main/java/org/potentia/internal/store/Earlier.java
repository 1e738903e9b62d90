package org.potentia.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folders {@code earlier/1}, {@code earlier/2} and so on, which keep displaced results. */
final class Earlier {
  private Earlier() {}

  /** Moves the files, if there are any, to a new folder, and returns that. */
  static Optional<Path> keep(RunPaths layout, List<Path> files) throws IOException {
    if (files.isEmpty()) {
      return Optional.empty();
    }
    SafeFiles.makeFolder(layout.earlier());
    Path folder = layout.earlier().resolve("1");
    for (int number = 2; SafeFiles.isTaken(folder); number++) {
      folder = folder.resolveSibling(Integer.toString(number));
    }
    for (Path file : files) {
      Path target = folder.resolve(layout.root().relativize(file));
      SafeFiles.makeFolder(target.resolveSibling(""));
      Files.move(file, target);
    }
    if (files.stream().anyMatch(file -> file.startsWith(layout.figures()))) {
      SafeFiles.deleteIfEmpty(layout.figures());
    }
    return Optional.of(folder);
  }
}
