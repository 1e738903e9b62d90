package org.potentia.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.potentia.Power;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.Subcommand;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;
import org.potentia.theory.ComparisonResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description =
        "Shows whether one state, action or set of options beats another: by the theorems, on"
            + " average under --rewards, and by the vote of an orbit.",
    footer = {
      "",
      "Examples:",
      "  potentia compare datasets/fig1.csv --state r_right --versus l_left",
      "  potentia compare datasets/fig1.csv --state star --action right \\",
      "      --versus left --orbit 1,2,3,4,5,6,7,8",
      "  potentia compare datasets/fig1.csv --state star --avoid empty"
    })
final class CompareCommand implements Callable<Integer> {
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final TableOptions options = new TableOptions(Subcommand.COMPARE.options());

  @Option(names = "--episodic", hidden = true)
  private boolean episodic;

  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    // A mistake here should not wait for a large model to be read.
    BadInputException.require(
        !episodic,
        "--episodic does not apply to compare, whose theorems and options have an absorbing state pay for ever; use estimate --episodic with --where");
    Arguments arguments = options.arguments();
    arguments.query().checkComparison(arguments.checkedSettings());
    Power power = model.open(output);
    ComparisonResult result;
    // Only a stored run has anything to save when a signal comes.
    try (var display = output.display();
        var stopping =
            arguments.given(OptionTable.OUT).isPresent() ? new ConsoleMonitor(output) : null) {
      result =
          power.withMonitor(stopping == null ? display : stopping).comparison(options.values());
    }
    switch (output.format()) {
      case JSON -> JsonText.write(result.document(), output.out());
      case CSV -> output.print(result.table());
      case TABLE ->
          CompareText.lines(result)
              .forEach(line -> output.out().println(AlignedText.printable(line)));
    }
    return 0;
  }
}
