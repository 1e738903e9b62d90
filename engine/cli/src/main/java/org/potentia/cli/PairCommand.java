package org.potentia.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.pair.PairRecipe;
import org.potentia.pair.SeedPolicy;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "pair",
    description =
        "Estimates POWER for two agents: H plans against A's seed policy, and A against H. MODEL is"
            + " a joint model, or one agent's, such as a grid, in which both then move.",
    footer = "%nExample: potentia pair grid:3x3 --gamma 0.6 --correlation 0,0.5,1")
final class PairCommand extends EstimatingCommand {
  @Option(
      names = "--correlation",
      paramLabel = "C",
      split = ",",
      description =
          "In [-1, 1]: how often A's reward in a state is H's, or if negative its mirror image."
              + " Default 0.")
  private List<Double> correlations = List.of(0.0);

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A's seed policy: a Graphviz policy, or uniform (default).")
  private String policy = SeedPolicy.UNIFORM.toString();

  @Option(names = "--gamma-a", paramLabel = "G", description = "A's discount. Default H's.")
  private @Nullable Double gammaA;

  @Option(names = "--no-overlap", description = "Keep the agents from being in one place.")
  private boolean noOverlap;

  @Option(names = "--fixed", description = "A keeps its seed policy; only H optimises.")
  private boolean fixed;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Repeat both best responses N times, and say whether they settle. Default 1.")
  private int rounds = 1;

  @Override
  List<Recipe> recipes(Model subject, List<Settings> settings) {
    if (rounds < 1) {
      throw new BadInputException("--rounds " + rounds + ": give at least 1, or --fixed");
    }
    if (fixed && rounds > 1) {
      throw new BadInputException("with --fixed, A never responds; drop --fixed or --rounds");
    }
    SeedPolicy seed =
        policy.equalsIgnoreCase(SeedPolicy.UNIFORM.toString())
            ? SeedPolicy.UNIFORM
            : SeedPolicy.read(Path.of(policy));
    List<Recipe> recipes = new ArrayList<>();
    for (Settings each : settings) {
      double discountA = Objects.requireNonNullElse(gammaA, each.gamma());
      for (double correlation : correlations) {
        recipes.add(
            new PairRecipe(
                each, discountA, correlation, seed, fixed ? PairRecipe.FIXED : rounds, noOverlap));
      }
    }
    return recipes;
  }

  @Override
  void print(Table table) throws IOException {
    super.print(table);
    output.out().flush();
    int states = table.rows().size() / (options.settings().size() * correlations.size());
    for (int row = 0; row < table.rows().size(); row += states) {
      output.note(summary(table, row));
    }
  }

  /** What holds for all the rows of one discount and correlation. */
  private static String summary(Table table, int row) {
    List<String> parts = new ArrayList<>();
    parts.add(
        table.cell(row, "alignment") == null
            ? "no alignment, since an agent's POWER is the same in all states"
            : "alignment %s (95%% interval %s to %s)"
                .formatted(
                    rounded(table, row, "alignment"),
                    rounded(table, row, "alignment_low"),
                    rounded(table, row, "alignment_high")));
    if (table.cell(row, "settled") instanceof Double share) {
      long samples = (long) table.number(row, "samples");
      parts.add(
          String.format(
              Locale.ROOT,
              "best responses settled in %,d of %,d samples",
              Math.round(share * (double) samples),
              samples));
    }
    if (table.number(row, "undecided") > 0) {
      parts.add(table.cell(row, "undecided") + " samples had a tie too close for doubles to call");
    }
    return "gamma %s, correlation %s: %s"
        .formatted(
            table.cell(row, "gamma"), table.cell(row, "correlation"), String.join("; ", parts));
  }

  private static String rounded(Table table, int row, String column) {
    return String.format(Locale.ROOT, "%.3f", table.number(row, column));
  }
}
