package org.potentia.internal.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.ModelWriter;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.store.Permission;
import org.potentia.table.Table;

/** Saves models where the user says. Each method returns the files written, with their sizes. */
public final class ModelFiles {
  private ModelFiles() {}

  /** In the format of the file's extension. Observations get a file of their own beside it. */
  public static Table write(Model model, Path file, Permission permission, Consumer<String> notes)
      throws IOException {
    ModelWriter writer = ModelWriter.of(model, notes);
    ModelWriter.Format format = ModelWriter.Format.of(file);
    var files = new LinkedHashMap<Path, TextFiles.Content>();
    files.put(file, out -> writer.write(format, out));
    Pomdp pomdp = model.pomdp();
    if (pomdp != null) {
      Path beside = Path.of(file.toString().replaceFirst("\\.\\w+$", "-observations.csv"));
      files.put(beside, out -> ModelWriter.writeObservations(pomdp, out));
    }
    return write(files, permission);
  }

  /** Writes none of the files if one is in the way. */
  public static Table write(Map<Path, TextFiles.Content> files, Permission permission)
      throws IOException {
    for (Path path : files.keySet()) {
      permission.require(path);
    }
    var written = new ArrayList<List<@Nullable Object>>();
    for (Map.Entry<Path, TextFiles.Content> entry : files.entrySet()) {
      try {
        Files.createDirectories(entry.getKey().toAbsolutePath().resolveSibling(""));
      } catch (FileSystemException e) {
        throw new BadInputException(
            entry.getKey() + ": cannot write here; give --out a file in a writable folder", e);
      }
      SafeFiles.write(entry.getKey(), SafeFiles.text(entry.getValue()));
      written.add(Table.row(entry.getKey().toString(), Files.size(entry.getKey())));
    }
    return new Table(List.of("file", "bytes"), written);
  }
}
