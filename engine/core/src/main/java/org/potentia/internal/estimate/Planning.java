package org.potentia.internal.estimate;

import static org.potentia.model.BadInputException.require;

import java.util.OptionalLong;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Settings.Optimality;
import org.potentia.estimate.Settings.Rows;
import org.potentia.estimate.Settings.Sampling;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ToleranceException;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.solver.catalogue.Solvers;

/** What {@link Settings} come to on a model: its rewards, their count, a tolerance and a plan. */
public final class Planning {
  private static final long DEFAULT_SAMPLES = 100_000;

  /** Sweeps that aim for the very least error that can be proven may never settle. */
  private static final double FALLBACK_ROOM = 1.25;

  /** Impact has the errors of two values, and its own rounding. */
  private static final double IMPACT_SHARE = 0.4;

  private Planning() {}

  /** The numbered sequence of reward functions. */
  public static RewardSource source(Settings settings, Model model) {
    RewardSampler sampler;
    try {
      sampler = settings.rewards().on(model);
    } catch (BadInputException e) {
      throw e.about("rewards");
    }
    require(
        settings.sampling() != Sampling.STRATIFIED || sampler.isStratifiable(),
        "--sampling stratified does not apply to --rewards "
            + settings.rewards()
            + "; use iid or auto",
        "sampling");
    sampler = settings.episodic() ? sampler.episodic(model.mdp().stateCount()) : sampler;
    boolean stratified = settings.sampling() != Sampling.IID && sampler.isStratifiable();
    return new RewardSource(sampler, settings.seed(), stratified);
  }

  /** How many samples to take where no precision is given. A constant reward needs one. */
  public static long sampleCount(Settings settings, RewardSource source) {
    if (source.sampler().isConstant()) {
      return 1;
    }
    long available = available(source);
    OptionalLong listed = source.sampler().listed();
    long asked = settings.samples().orElse(listed.orElse(DEFAULT_SAMPLES));
    if (source.sampler().isExhaustive()) {
      require(
          asked >= available,
          "--samples %s is fewer than the %s rewards of each_state; drop it, or sample them with one_state"
              .formatted(asked, available),
          "samples");
      return available;
    }
    require(
        asked <= available,
        "--samples " + asked + " is more than the " + available + " rows of --rewards; drop it",
        "samples");
    return asked;
  }

  /** Refuses the index of a sample that the source does not have. */
  public static void checkSample(RewardSource source, long sample) {
    require(
        sample >= 0 && sample < available(source),
        "there is no sample " + sample + "; give 0 to " + (available(source) - 1));
  }

  private static long available(RewardSource source) {
    return source.sampler().listed().orElse(Settings.MAX_SAMPLES);
  }

  /** The tolerance to aim for: the one given or else the default, lowered by a precision. */
  public static double tolerance(Settings settings, RewardSource source) {
    double byDefault = settings.defaultTolerance() * source.sampler().spread();
    double error = settings.tolerance().orElse(byDefault);
    return Math.min(error, settings.precision().orElse(Double.POSITIVE_INFINITY) / 10);
  }

  /** The tolerance as a share of the reward range, less what leaving those units can cost. */
  public static double unitTolerance(Settings settings, RewardSource source) {
    double range = source.sampler().range();
    if (range == 0) {
      return Settings.DEFAULT.defaultTolerance();
    }
    double error = tolerance(settings, source);
    require(
        settings.tolerance().isEmpty() || error > 4 * source.conversionError(),
        "doubles cannot prove a tolerance of "
            + error
            + " for rewards this large; raise --tolerance, or move the rewards toward 0",
        "tolerance");
    return Math.max(error / 2, error - 2 * source.conversionError()) / range;
  }

  /** What the settings ask of a solver. */
  public static Problem problem(Settings settings, Structure structure, RewardSource source) {
    boolean ranked = settings.table() == Rows.ACTIONS || PlayOptions.needPolicies(settings);
    return new Problem(
        settings.episodic() ? structure.episodic() : structure,
        settings.gamma(),
        unitTolerance(settings, source) * (settings.table() == Rows.IMPACT ? IMPACT_SHARE : 1),
        settings.vectors(),
        ranked,
        ranked && settings.optimality() == Optimality.AVERAGE);
  }

  /** The solver's plan for the {@link #problem}. */
  public static Plan plan(Settings settings, Structure structure, RewardSource source) {
    return plan(settings, problem(settings, structure, source));
  }

  /**
   * The solver's plan. A tolerance that it cannot prove is refused if one was given, and otherwise
   * gives way.
   */
  public static Plan plan(Settings settings, Problem problem) {
    try {
      return Solvers.plan(settings.solver(), problem);
    } catch (ToleranceException e) {
      if (settings.tolerance().isPresent()) {
        throw e.about("tolerance");
      }
      return plan(settings, problem.withTolerance(FALLBACK_ROOM * e.least()));
    }
  }
}
