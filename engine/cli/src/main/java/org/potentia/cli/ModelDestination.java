package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.format.ModelWriter;
import org.potentia.format.Models;
import org.potentia.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Option;

/** What a command mixes in to write a model, to a file or to standard output. */
final class ModelDestination {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write this file, in the format of its extension, in place of standard output.")
  private @Nullable Path file;

  @Option(names = "--to", paramLabel = "FORMAT", description = "csv or graphviz.")
  private ModelWriter.@Nullable Format format;

  @Option(names = "--overwrite", description = "Replace the file if it exists.")
  private boolean overwrite;

  /** Whether nothing asks for transitions, so that a grid may be written as it is drawn. */
  boolean takesDrawing(Output output) {
    return format == null
        && (file == null
            ? output.format() == TableFormat.TABLE
            : Models.extension(file.toString()).equals("txt"));
  }

  void write(Mdp mdp, Output output) throws IOException {
    var writer = new ModelWriter(mdp);
    if (writer.renamedActions() > 0) {
      output.note(
          "actions that repeat a name at their state ("
              + writer.renamedActions()
              + ") get a suffix such as #1");
    }
    if (file == null && format == null && output.format() == TableFormat.JSON) {
      output.print(writer.transitions());
    } else {
      ModelWriter.Format chosen = format();
      write(out -> writer.write(chosen, out), mdp.stateCount(), output);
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

  /** Writes the text of a model. Where that goes to a file, prints what was written. */
  void write(TextFiles.Content text, long states, Output output) throws IOException {
    if (file == null) {
      text.writeTo(output.out());
      return;
    }
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + ": this is a folder; give --out a file's name");
    }
    if (Files.exists(file) && !overwrite) {
      throw new BadInputException(file + ": the file exists; choose another, or add --overwrite");
    }
    Files.createDirectories(file.toAbsolutePath().getParent());
    TextFiles.write(file, text);
    output.print(new Table(List.of("file", "states"), List.of(Table.row(file.toString(), states))));
  }
}
