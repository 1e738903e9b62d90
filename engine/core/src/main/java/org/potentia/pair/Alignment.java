package org.potentia.pair;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Tally;

/**
 * The Pearson correlation, across joint states, of the two agents' POWER.
 *
 * <p>All states share their samples, so their errors are far from independent. The standard error
 * is therefore a jackknife's, which leaves out one group of samples at a time (Busing, Meijer and
 * van der Leeden, 1999, for groups of unequal size). Noise also biases a correlation, so the
 * interval covers both the plain estimate and the jackknife's correction of it, and then the
 * solver's error.
 */
final class Alignment {
  private static final int NO_GROUP = -1;

  private final Tally tally;
  private final Quantities quantities;

  private Alignment(Tally tally, Quantities quantities) {
    this.tally = tally;
    this.quantities = quantities;
  }

  /** All NaN if either agent's POWER cannot be told from a constant. */
  static Interval of(Tally tally, Quantities quantities) {
    return new Alignment(tally, quantities).interval();
  }

  private Interval interval() {
    double turn = turn(Agent.H) + turn(Agent.A);
    if (Double.isNaN(turn)) {
      return new Interval(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }
    double whole = correlation(NO_GROUP);
    int[] groups = IntStream.range(0, Quantities.GROUPS).filter(g -> share(g) > 0).toArray();
    double[] pseudovalues = new double[Quantities.GROUPS];
    for (int g : groups) {
      pseudovalues[g] = (whole - (1 - share(g)) * correlation(g)) / share(g);
    }
    double corrected = sum(groups, g -> share(g) * pseudovalues[g]);
    double spread =
        sum(groups, g -> square(pseudovalues[g] - corrected) * share(g) / (1 - share(g)));
    double error = Math.sqrt(spread / groups.length);
    if (groups.length < 2 || !Double.isFinite(error)) {
      return new Interval(whole, Double.NaN, -1, 1);
    }
    double reach = error * TDistribution.of(groups.length - 1).inverseSurvivalProbability(0.025);
    return new Interval(
        whole,
        error,
        turned(Math.min(whole, corrected) - reach, turn),
        turned(Math.max(whole, corrected) + reach, -turn));
  }

  /**
   * A correlation is the cosine of the angle between two centred vectors. This is the most that the
   * solver's error can turn one of them; NaN if it could be all error.
   */
  private double turn(Agent agent) {
    double[] power = centred(agent, NO_GROUP);
    return StrictMath.asin(tally.errorBound() / Math.sqrt(product(power, power) / power.length));
  }

  private static double turned(double cosine, double turn) {
    double angle = StrictMath.acos(Math.clamp(cosine, -1, 1));
    return StrictMath.cos(Math.clamp(angle + turn, 0, Math.PI));
  }

  private double correlation(int leftOut) {
    double[] h = centred(Agent.H, leftOut);
    double[] a = centred(Agent.A, leftOut);
    return Math.clamp(product(h, a) / Math.sqrt(product(h, h) * product(a, a)), -1, 1);
  }

  /** Up to a factor, which no correlation sees. */
  private double[] centred(Agent agent, int leftOut) {
    double[] power = new double[quantities.states()];
    for (int state = 0; state < power.length; state++) {
      double part = leftOut == NO_GROUP ? 0 : tally.mean(quantities.power(agent, state, leftOut));
      power[state] = tally.mean(quantities.power(agent, state)) - part;
    }
    double mean = Arrays.stream(power).average().orElseThrow();
    return Arrays.stream(power).map(value -> value - mean).toArray();
  }

  private double share(int group) {
    return tally.mean(Quantities.member(group));
  }

  private static double product(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
  }

  private static double sum(int[] groups, IntToDoubleFunction term) {
    return Arrays.stream(groups).mapToDouble(term).sum();
  }

  private static double square(double x) {
    return x * x;
  }
}
