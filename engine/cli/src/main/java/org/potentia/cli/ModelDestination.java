package org.potentia.cli;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.format.ModelWriter;
import org.potentia.format.Models;
import org.potentia.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.store.Permission;
import org.potentia.store.SafeFiles;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command mixes in to write a model, to a file or to standard output. */
final class ModelDestination {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write this file, in the format of its extension, in place of standard output.")
  private @Nullable Path file;

  @Option(names = "--to", paramLabel = "FORMAT", description = "csv or graphviz.")
  private ModelWriter.@Nullable Format format;

  @Option(names = "--overwrite", description = "Replace the file if it exists.")
  private boolean overwrite;

  /** Whether a file or a format was asked for. */
  boolean isGiven() {
    return file != null || format != null;
  }

  /** Writes a grid as it is drawn, unless the options ask for its transitions. */
  void write(List<String> drawing, Output output) throws IOException {
    TextFiles.Content text = out -> out.write(String.join("\n", drawing) + "\n");
    if (format == null && file == null && output.format() == TableFormat.TABLE) {
      text.writeTo(output.out());
    } else if (format == null && file != null && Models.extension(file.toString()).equals("txt")) {
      save(Map.of(file, text), output);
    } else {
      write(Model.of(Grid.drawn(drawing, GridOptions.DEFAULT)), output);
    }
  }

  void write(Model model, Output output) throws IOException {
    var writer = new ModelWriter(model.mdp());
    if (writer.renamedActions() > 0) {
      output.note(
          "actions that repeat a name at their state ("
              + writer.renamedActions()
              + ") get a suffix such as #2");
    }
    Pomdp pomdp = model.pomdp();
    if (pomdp != null && pomdp.start().isPresent()) {
      output.note("the start belief is not written; give it again with --belief");
    }
    ModelWriter.Format chosen = format();
    if (file != null) {
      var files = new LinkedHashMap<Path, TextFiles.Content>();
      files.put(file, out -> writer.write(chosen, out));
      if (pomdp != null) {
        Path beside = Path.of(file.toString().replaceFirst("\\.\\w+$", "-observations.csv"));
        files.put(beside, out -> ModelWriter.writeObservations(pomdp, out));
      }
      save(files, output);
      return;
    }
    if (pomdp != null) {
      output.note("the observations are left out; with --out, they get a file of their own");
    }
    if (format == null && output.format() == TableFormat.JSON) {
      output.print(writer.transitions());
    } else {
      writer.write(chosen, output.out());
    }
  }

  private ModelWriter.Format format() {
    if (file == null) {
      return Objects.requireNonNullElse(format, ModelWriter.Format.CSV);
    }
    ModelWriter.Format named = ModelWriter.Format.of(file);
    if (format != null && format != named) {
      throw new BadInputException(file + ": the extension and --to disagree; leave out --to");
    }
    return named;
  }

  /** Writes the files, unless one is in the way, and prints what was written. */
  private void save(Map<Path, TextFiles.Content> files, Output output) throws IOException {
    Permission permission = OutOptions.permission(command, "--out", overwrite);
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
    output.print(new Table(List.of("file", "bytes"), written));
  }
}
