package org.potentia.internal.solver;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;

/**
 * What a solver is asked to plan for.
 *
 * @param gamma the discount, in [0, 1]
 * @param tolerance the most that solving may add to the error of POWER, for rewards in [0, 1]
 * @param vectors whether the vector kernels may be used where the JVM has them
 * @param ranked whether a {@link Ranker} will be used
 * @param averageOptimal whether at γ = 1 it ranks by gain alone, and not by Blackwell optimality
 */
public record Problem(
    Structure structure,
    double gamma,
    double tolerance,
    boolean vectors,
    boolean ranked,
    boolean averageOptimal) {
  /** What summing a block in doubles, and all later steps on the way to a mean, add to an error. */
  public static final double TALLY_ERROR = 0x1p-42;

  /** The widest batch. */
  public static final int WIDEST = 256;

  /** Below this discount, dividing by it would magnify errors more than a lookahead costs. */
  private static final double LEAST_DIVISOR = 0.05;

  /** Floats are taken only if their rounding leaves the rest of the tolerance for stopping. */
  private static final double ROUNDING_SHARE = 0.75;

  /** A problem that asks for POWER alone, on the vector kernels. */
  public Problem(Structure structure, double gamma, double tolerance) {
    this(structure, gamma, tolerance, true, false, false);
  }

  public Problem withTolerance(double other) {
    return new Problem(structure, gamma, other, vectors, ranked, averageOptimal);
  }

  public Mdp mdp() {
    return structure.mdp();
  }

  /** Whether POWER is found as (W - (1-γ) r) / γ, which saves a pass over the transitions. */
  public boolean dividesByGamma() {
    return gamma >= LEAST_DIVISOR;
  }

  /** The bound on POWER, and on its mean, that a bound on the values gives. */
  double powerBound(double valueBound, LaneType type) {
    return (valueBound + laterError(type)) / divisor();
  }

  /** The bound on the values that meets the tolerance; negative if the type cannot. */
  public double valueTolerance(LaneType type) {
    return tolerance * divisor() * (1 - 0x1p-20) - laterError(type);
  }

  /**
   * The fastest type that can prove the tolerance.
   *
   * @param roundings the values' error from rounding, in units of the type's roundoff
   * @throws ToleranceException if doubles cannot
   */
  public LaneType fastestType(double roundings) {
    return fastestType(type -> roundings * type.roundoff());
  }

  /** Like {@link #fastestType(double)}, given each type's error from rounding. */
  public LaneType fastestType(ToDoubleFunction<LaneType> rounding) {
    LaneType precise = preciseType();
    LaneType fast = ranked ? precise : LaneType.candidates(vectors).getFirst();
    for (LaneType type : List.of(fast, precise)) {
      if (rounding.applyAsDouble(type) <= ROUNDING_SHARE * valueTolerance(type)) {
        return type;
      }
    }
    double least = powerBound(rounding.applyAsDouble(precise) / ROUNDING_SHARE, precise);
    throw new ToleranceException(
        String.format(
            Locale.ROOT,
            "at gamma %s doubles cannot prove a tolerance of %.1e times the reward range; give a"
                + " --tolerance of at least %.1e times the range%s",
            gamma,
            tolerance,
            1.1 * least,
            gamma > 0.999999 ? ", or --gamma 1 for the limit" : ""),
        least);
  }

  public LaneType preciseType() {
    return LaneType.candidates(vectors).getLast();
  }

  /** What the values' error is divided by on the way to POWER. */
  public double divisor() {
    return dividesByGamma() ? gamma : 1;
  }

  /** From rounding the rewards, finding POWER from the values, and summing over lanes. */
  private double laterError(LaneType type) {
    int additions = Integer.numberOfTrailingZeros(WIDEST);
    int roundings =
        dividesByGamma() ? 2 * additions + 3 : additions + structure.longestChoice() + 4;
    return roundings * type.roundoff() + TALLY_ERROR;
  }
}
