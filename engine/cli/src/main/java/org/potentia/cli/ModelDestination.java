package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Models;
import org.potentia.internal.format.ModelWriter;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.store.ModelFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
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
      output.print(ModelFiles.write(Map.of(file, text), output.permission("--out", overwrite)));
    } else {
      write(Model.of(Grid.drawn(drawing, GridOptions.DEFAULT)), output);
    }
  }

  void write(Model model, Output output) throws IOException {
    if (file != null) {
      if (format != null && format != ModelWriter.Format.of(file)) {
        throw new BadInputException(file + ": the extension and --to disagree; leave out --to");
      }
      output.print(
          ModelFiles.write(model, file, output.permission("--out", overwrite), output::note));
      return;
    }
    ModelWriter writer = ModelWriter.of(model, output::note);
    if (model.pomdp() != null) {
      output.note("the observations are left out; with --out, they get a file of their own");
    }
    if (format == null && output.format() == TableFormat.JSON) {
      output.print(writer.transitions());
    } else {
      writer.write(Objects.requireNonNullElse(format, ModelWriter.Format.CSV), output.out());
    }
  }
}
