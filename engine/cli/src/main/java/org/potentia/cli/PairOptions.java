package org.potentia.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
import org.potentia.pair.PairRecipe;
import org.potentia.pair.SeedPolicy;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command mixes in to say how two agents play. */
final class PairOptions {
  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec own;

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

  /** Whether the command line has any of these options. */
  boolean isGiven() {
    return own.options().stream().anyMatch(option -> !option.originalStringValues().isEmpty());
  }

  /** A recipe for each of the settings and each correlation. */
  List<PairRecipe> recipes(List<Settings> settings) {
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
    List<PairRecipe> recipes = new ArrayList<>();
    for (Settings each : settings) {
      double discountA = Objects.requireNonNullElse(gammaA, each.gamma());
      for (double correlation : distinctCorrelations()) {
        recipes.add(
            new PairRecipe(
                each, discountA, correlation, seed, fixed ? PairRecipe.FIXED : rounds, noOverlap));
      }
    }
    return recipes;
  }

  private List<Double> distinctCorrelations() {
    return correlations.stream().distinct().toList();
  }
}
