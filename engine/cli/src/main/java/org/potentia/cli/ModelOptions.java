package org.potentia.cli;

import org.potentia.Power;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.run.OptionTable;
import org.potentia.model.Model;
import picocli.CommandLine.Parameters;

/** What a command mixes in to take a model: its source, and how to read it. */
final class ModelOptions extends TableOptions {
  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "A model file, or grid:HxW for an open grid.")
  private String source = "";

  ModelOptions() {
    super(OptionTable.MODEL);
  }

  String source() {
    return source;
  }

  ReadOptions readOptions() {
    return arguments().readOptions();
  }

  /** Reads the model, and prints its notes. */
  Model read(Output output) {
    Model model = Models.read(source, readOptions());
    model.notes().forEach(output::note);
    return model;
  }

  /** Reads the model. The notes of each call on it are printed. */
  Power open(Output output) {
    return Power.of(source, values()).withMonitor(output);
  }
}
