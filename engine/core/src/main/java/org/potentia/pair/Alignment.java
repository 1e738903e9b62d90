package org.potentia.pair;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.potentia.estimate.Interval;
import org.potentia.internal.estimate.Tally;

/**
 * The Pearson correlation, across joint states, of the two agents' POWER.
 *
 * <p>All states share their samples, so their errors are far from independent. The standard error
 * is therefore a jackknife's, which leaves out one group of samples at a time (Busing, Meijer and
 * van der Leeden, 1999, for groups of unequal size).
 */
final class Alignment {
  private static final int NO_GROUP = -1;

  private final Tally tally;
  private final Quantities quantities;
  private final double solverError;

  /** Those that have samples. */
  private final int[] groups;

  private Alignment(Tally tally, Quantities quantities, double solverError) {
    this.solverError = solverError;
    this.tally = tally;
    this.quantities = quantities;
    this.groups = IntStream.range(0, Quantities.GROUPS).filter(g -> share(g) > 0).toArray();
  }

  /**
   * With an interval that includes the solver's error. It is all NaN if that error could be all the
   * difference between an agent's states, and runs from -1 to 1 if sampling error could.
   *
   * @param solverError see {@link Quantities#solverError}
   * @param constant whether the rewards are, so that there is no sampling error
   */
  static Interval of(Tally tally, Quantities quantities, double solverError, boolean constant) {
    return new Alignment(tally, quantities, solverError).interval(constant);
  }

  private Interval interval(boolean constant) {
    double maxAngle = maxAngle(Agent.H) + maxAngle(Agent.A);
    if (Double.isNaN(maxAngle)) {
      return new Interval(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
    if (constant) {
      double exact = correlation(NO_GROUP);
      return new Interval(exact, 0, rotated(exact, maxAngle), rotated(exact, -maxAngle));
    }
    if (groups.length < 2 || !varies(Agent.H) || !varies(Agent.A)) {
      return new Interval(correlation(NO_GROUP), Double.NaN, -1, 1);
    }
    Interval found = jackknife(this::correlation);
    return new Interval(
        found.mean(),
        found.standardError(),
        rotated(found.low(), maxAngle),
        rotated(found.high(), -maxAngle));
  }

  /** Noise biases these statistics, so the interval covers the corrected estimate as well. */
  private Interval jackknife(IntToDoubleFunction without) {
    double whole = without.applyAsDouble(NO_GROUP);
    double[] pseudovalues = new double[Quantities.GROUPS];
    for (int g : groups) {
      pseudovalues[g] = (whole - (1 - share(g)) * without.applyAsDouble(g)) / share(g);
    }
    double corrected = sum(g -> share(g) * pseudovalues[g]);
    double spread = sum(g -> square(pseudovalues[g] - corrected) * share(g) / (1 - share(g)));
    double error = Math.sqrt(spread / groups.length);
    double halfWidth =
        error * TDistribution.of(groups.length - 1).inverseSurvivalProbability(0.025);
    return new Interval(
        whole,
        error,
        Math.min(whole, corrected) - halfWidth,
        Math.max(whole, corrected) + halfWidth);
  }

  private boolean varies(Agent agent) {
    return jackknife(leftOut -> variance(agent, leftOut)).low() > 0;
  }

  /**
   * A correlation is the cosine of the angle between two centred vectors. This is the most that the
   * solver's error can rotate one of them; NaN if it could be all error.
   */
  private double maxAngle(Agent agent) {
    return StrictMath.asin(solverError / Math.sqrt(variance(agent, NO_GROUP)));
  }

  private static double rotated(double cosine, double maxAngle) {
    double angle = StrictMath.acos(Math.clamp(cosine, -1, 1));
    return StrictMath.cos(Math.clamp(angle + maxAngle, 0, Math.PI));
  }

  private double correlation(int leftOut) {
    double[] h = centred(Agent.H, leftOut);
    double[] a = centred(Agent.A, leftOut);
    return Math.clamp(covariance(h, a) / Math.sqrt(covariance(h, h) * covariance(a, a)), -1, 1);
  }

  private double variance(Agent agent, int leftOut) {
    double[] power = centred(agent, leftOut);
    return covariance(power, power);
  }

  private double[] centred(Agent agent, int leftOut) {
    double[] power = new double[quantities.states()];
    for (int state = 0; state < power.length; state++) {
      power[state] = tally.mean(quantities.power(agent, state));
      if (leftOut != NO_GROUP) {
        power[state] -= tally.mean(quantities.power(agent, state, leftOut));
        power[state] /= 1 - share(leftOut);
      }
    }
    double mean = Arrays.stream(power).average().orElseThrow();
    return Arrays.stream(power).map(value -> value - mean).toArray();
  }

  private double share(int group) {
    return tally.mean(Quantities.member(group));
  }

  private double sum(IntToDoubleFunction byGroup) {
    return Arrays.stream(groups).mapToDouble(byGroup).sum();
  }

  private static double covariance(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum() / x.length;
  }

  private static double square(double x) {
    return x * x;
  }
}
