package org.potentia.internal.format.world;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.format.ModelWriter;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;

/** Writes worlds from text, in which a bar ends a line. */
abstract class WorldTest {
  @TempDir Path folder;

  Model world(String text) throws IOException {
    return world(text, GridOptions.DEFAULT);
  }

  Model world(String text, GridOptions options) throws IOException {
    Path file = Files.writeString(folder.resolve("a.world"), text.replace('|', '\n'));
    return Models.read(file.toString(), ReadOptions.DEFAULT.withGrid(options));
  }

  /** The model, written to a file of this name and read again. */
  Model converted(Model model, String name) throws IOException {
    Path file = folder.resolve(name);
    try (Writer out = Files.newBufferedWriter(file)) {
      ModelWriter.of(model, _ -> {}).write(ModelWriter.Format.of(file), out);
    }
    return Models.read(file.toString());
  }
}
