package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.JsonText;
import org.potentia.theory.ComparisonResult;
import org.potentia.theory.Query;
import org.potentia.theory.proof.Theorems;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description =
        "Shows whether one state, action or set of options beats another: by the theorems, on"
            + " average under --rewards, and by the vote of an orbit.",
    modelTransformer = TheoryOptions.WithoutTables.class,
    footer = {
      "",
      "Examples:",
      "  potentia compare datasets/fig1.csv --state r_right --versus l_left",
      "  potentia compare datasets/fig1.csv --state star --action right \\",
      "      --versus left --orbit 1,2,3,4,5,6,7,8",
      "  potentia compare datasets/fig1.csv --state star --avoid empty"
    })
final class CompareCommand implements Callable<Integer> {
  @Mixin private final TheoryOptions theory = new TheoryOptions();

  @Option(
      names = "--versus",
      paramLabel = "OTHER",
      description =
          "The other state; with --action, the other action; with --set, the other set's terms.")
  private List<String> versus = new ArrayList<>();

  @Option(
      names = "--avoid",
      paramLabel = "STATE",
      description =
          "Instead: compare surely ending at this state for ever with every other long-run outcome,"
              + " which includes gambles that only probably end there.")
  private @Nullable String avoid;

  @Option(
      names = "--orbit",
      paramLabel = "R1,R2,...",
      description =
          "Count the vote of this reward vector's rearrangements, or with 'rewards' that of the"
              + " distribution in --rewards.")
  private @Nullable String orbit;

  @Option(
      names = "--fold",
      paramLabel = "N",
      description = "The vote needs N wins for each loss. Default 1.")
  private int fold = 1;

  @Option(names = "--next-power", description = "Actions: vote on the POWER that follows them.")
  private boolean nextPower;

  @Option(
      names = "--members",
      paramLabel = "N",
      description = "With --orbit rewards: the most members to judge. Default 20 to 1000, by size.")
  private @Nullable Long members;

  @Option(
      names = "--swap",
      arity = "2",
      paramLabel = "S",
      description = "Push --rewards forward: these two states trade rewards. May be repeated.")
  private List<String> swaps = new ArrayList<>();

  @Option(
      names = "--search-steps",
      paramLabel = "N",
      description = "When the search for a theorem's involution gives up. Default 2e8.")
  private long steps = Theorems.DEFAULT_STEPS;

  @Mixin private final Output output = new Output();
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final TableOptions beliefs = new TableOptions(OptionTable.BELIEFS);
  @Mixin private final EstimateOptions estimate = new EstimateOptions();

  @Override
  public Integer call() throws IOException {
    List<Settings> discounts = estimate.settings();
    Query query =
        theory
            .query(beliefs.arguments().beliefs())
            .withVersus(versus.toArray(String[]::new))
            .withAvoid(avoid)
            .withOrbit(orbit)
            .withFold(fold)
            .withNextPower(nextPower)
            .withMembers(members)
            .withSwaps(swaps.stream().gather(Gatherers.windowFixed(2)).toList())
            .withSearchSteps(steps);
    query.checkComparison(discounts);
    Power power = model.open(output).withThreads(estimate.threads());
    ComparisonResult result;
    try (var progress = output.display()) {
      result = power.withMonitor(progress).compare(query, discounts);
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
