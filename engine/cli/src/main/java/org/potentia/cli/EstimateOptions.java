package org.potentia.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Scheduler;
import org.potentia.estimate.Settings;
import org.potentia.lanes.VectorSupport;
import org.potentia.model.BadInputException;
import org.potentia.solver.catalogue.Solvers;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command mixes in to sample rewards and solve for them. */
final class EstimateOptions {
  private enum Kernel {
    AUTO,
    SCALAR
  }

  @Option(
      names = "--gamma",
      paramLabel = "G",
      split = ",",
      description = "Discounts in [0, 1], on the same samples; 0 and 1 are limits. Default 0.9.")
  private List<Double> gammas = List.of();

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "How many reward functions, such as 1e6. Default 100000.")
  private @Nullable Long samples;

  @Option(
      names = "--precision",
      paramLabel = "H",
      description = "Instead: sample until every interval's half-width is at most H.")
  private @Nullable Double precision;

  @Mixin private final RewardOptions rewards = new RewardOptions();

  @Option(names = "--threads", paramLabel = "T", description = "Default all. Results are the same.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--tolerance",
      paramLabel = "E",
      description =
          "The most that solving may add to POWER's error. Default 1e-4 x the range of the rewards that vary.")
  private @Nullable Double tolerance;

  @Option(names = "--solver", paramLabel = "NAME", description = "One that bench lists, or auto.")
  private String solver = Solvers.AUTO.name();

  @Option(
      names = "--table",
      paramLabel = "ROWS",
      description = "states (POWER; default) or actions (optimality probability).")
  private Settings.Rows table = Settings.Rows.STATES;

  @Option(
      names = "--optimality",
      paramLabel = "KIND",
      description = "At gamma 1: blackwell (default) or average.")
  private Settings.Optimality optimality = Settings.Optimality.BLACKWELL;

  @Option(
      names = "--kernel",
      paramLabel = "KIND",
      description = "auto (default), or scalar for the plain reference.")
  private Kernel kernel = Kernel.AUTO;

  int threads() {
    return Scheduler.checkThreads(threads);
  }

  /** The settings for each discount. */
  List<Settings> settings() {
    if (samples != null && precision != null) {
      throw new BadInputException("--samples and --precision both say when to stop; give one");
    }
    Settings settings =
        rewards
            .settings()
            .withSolver(Solvers.named(solver))
            .withTable(table)
            .withOptimality(optimality)
            .withVectors(kernel == Kernel.AUTO);
    settings = samples == null ? settings : settings.withSamples(samples);
    settings = precision == null ? settings : settings.withPrecision(precision);
    settings = tolerance == null ? settings : settings.withTolerance(tolerance);
    // Adding zero makes -0 the same as 0.
    return gammas.isEmpty()
        ? List.of(settings)
        : gammas.stream().map(gamma -> gamma + 0.0).distinct().map(settings::withGamma).toList();
  }

  /** Says so if the run is about to be slow because the vector kernels cannot run. */
  void noteKernel(Output output) {
    if (kernel == Kernel.AUTO) {
      VectorSupport.advice().ifPresent(output::note);
    }
  }
}
