package org.potentia.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefMdp;
import org.potentia.belief.BeliefSettings;
import org.potentia.internal.format.ModelWriter;
import org.potentia.internal.run.OptionTable;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.table.TableFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "beliefs",
    description = "Prints a POMDP's reachable belief MDP, or writes it as CSV or Graphviz.",
    footer = {
      "",
      "Example:",
      "  potentia beliefs datasets/note.csv --state star \\",
      "      --observations datasets/note-observations.csv"
    })
final class BeliefsCommand implements Callable<Integer> {
  private enum Rows {
    TRANSITIONS,
    BELIEFS
  }

  @Mixin private final ModelOptions model = new ModelOptions();

  @Option(
      names = "--state",
      paramLabel = "S",
      description = "Start only from the belief that is sure of S. Default: from estimate's rows.")
  private @Nullable String state;

  @Mixin private final TableOptions options = new TableOptions(OptionTable.BELIEFS);

  @Option(
      names = "--table",
      paramLabel = "ROWS",
      description = "transitions (default), or beliefs: each one's probability for each state.")
  private Rows rows = Rows.TRANSITIONS;

  @Mixin private final ModelDestination destination = new ModelDestination();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    if (rows == Rows.BELIEFS && destination.isGiven()) {
      throw new BadInputException("--out and --to write the transitions; drop --table beliefs");
    }
    BeliefSettings settings = options.arguments().beliefs();
    Model read = model.read(output);
    BadInputException.require(
        !settings.fullyObserved(), "--fully-observed leaves no beliefs; drop it, or use convert");
    if (read.pomdp() == null) {
      throw new BadInputException(
          model.source()
              + ": it has no observations; add --observations FILE or, on a grid, --sees");
    }
    BeliefMdp beliefs = BeliefMdp.of(read, settings, state);
    output.note(beliefs.summary());
    if (rows == Rows.BELIEFS) {
      output.print(beliefs.table());
    } else if (output.format() == TableFormat.TABLE && !destination.isGiven()) {
      output.print(new ModelWriter(beliefs.mdp()).transitions());
    } else {
      destination.write(Model.of(beliefs.mdp()), output);
    }
    return 0;
  }
}
