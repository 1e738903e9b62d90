package org.potentia.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.internal.model.Phase;
import org.potentia.store.Permission;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command mixes in to speak: results on standard output, notes on standard error. */
final class Output implements Monitor {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  private TableFormat format = TableFormat.TABLE;

  private @Nullable ProgressDisplay display;

  /** The phase that lasts until results are printed, for work that names none of its own. */
  private @Nullable Phase working;

  /** Runs the command while the display watches for long phases. */
  int watching(IntSupplier work) {
    Thread watcher = display().watchPhases();
    try (var phase = Phase.begin(command.name())) {
      working = phase;
      return work.getAsInt();
    } finally {
      watcher.interrupt();
      display().close();
    }
  }

  /** The command's one display. Whatever else is written clears it first. */
  synchronized ProgressDisplay display() {
    if (display == null) {
      display = new ProgressDisplay(command.commandLine().getErr(), command.name());
    }
    return display;
  }

  TableFormat format() {
    return format;
  }

  /** Standard output. Names go to a file or a pipe as they are, but cannot command a terminal. */
  PrintWriter out() {
    return Terminal.showsOutput() ? Terminal.printable(unfiltered()) : unfiltered();
  }

  /** Standard output for Potentia's own escape sequences. No name may be written to it. */
  PrintWriter unfiltered() {
    if (working != null) {
      working.close();
    }
    display().close();
    return command.commandLine().getOut();
  }

  PrintWriter err() {
    display().close();
    return command.commandLine().getErr();
  }

  void print(Table table) throws IOException {
    format.write(table, out());
  }

  @Override
  public void note(String text) {
    display().note(text);
  }

  /** For a command that writes one file, and reads those that its other arguments name. */
  Permission permission(String outputOption, boolean overwrite) {
    return Permission.of(
        overwrite,
        command.args().stream()
            .filter(argument -> !argument.equals(command.findOption(outputOption)))
            .flatMap(argument -> argument.stringValues().stream())
            .toList());
  }
}
