package org.potentia.reward;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.InverseCdf.Quantiles;

/**
 * The mathematics of each {@link Marginal}. The loops here have no branches, so that the compiler
 * turns them into vector instructions, which give the same bits.
 */
final class InverseCdfs {
  static final Quantiles UNIFORM = new Identity();

  /** The least probability that 32 bits stand for. */
  private static final double LEAST_TAIL = RandomBits.toUnit(0);

  /** In standard deviations: past the normal quantile of {@link #LEAST_TAIL}, which is 6.34. */
  static final double NORMAL_REACH = 6.5;

  private InverseCdfs() {}

  static InverseCdf of(Family family, double[] p) {
    return switch (family) {
      case UNIFORM -> p[0] == p[1] ? constant(p[0]) : bounded(p[0], p[1], true, UNIFORM);
      case CONSTANT -> constant(p[0]);
      case BERNOULLI -> bernoulli(p[0]);
      case BETA -> beta(p[0], p[1]);
      case TRIANGULAR -> triangular(p[0], p[1], p[2]);
      case TRUNCATED_NORMAL -> truncatedNormal(p[0], p[1], p[2], p[3]);
      case NORMAL -> normal(p[0], p[1]);
      case PARETO -> pareto(p[0], p[1]);
      case JAYNES_PRIOR -> bounded(0, 1, true, new JaynesPrior());
      default -> throw new IllegalArgumentException(family + " is not a marginal");
    };
  }

  private static final class Identity implements Quantiles {
    @Override
    public void apply(int[] bits, int count, double[] units) {
      for (int i = 0; i < count; i++) {
        units[i] = unit(bits[i]);
      }
    }
  }

  /** {@link RandomBits#toUnit} without a long, which few processors convert in vectors. */
  private static double unit(int bits) {
    return ((bits ^ Integer.MIN_VALUE) + (0x1p31 + 0.5)) * 0x1p-32;
  }

  private static InverseCdf constant(double value) {
    Quantiles zeros = (_, count, units) -> Arrays.fill(units, 0, count, 0);
    return new InverseCdf(value, value, 0, true, OptionalDouble.of(1), zeros);
  }

  private static InverseCdf bernoulli(double p) {
    long zeros = Math.round((1 - p) * 0x1p32);
    Quantiles step =
        (bits, count, units) -> {
          for (int i = 0; i < count; i++) {
            units[i] = (int) ((zeros - 1 - Integer.toUnsignedLong(bits[i])) >>> 63);
          }
        };
    return new InverseCdf(0, 1, 1, p == 0.5, OptionalDouble.of(p), step);
  }

  private static InverseCdf beta(double a, double b) {
    var beta = BetaDistribution.of(a, b);
    var exact =
        new ExactQuantiles(
            beta::inverseCumulativeProbability,
            beta::inverseSurvivalProbability,
            BetaDistribution.of(b, a)::inverseCumulativeProbability,
            0,
            1);
    return bounded(0, 1, a == b, exact.approximated());
  }

  private static InverseCdf triangular(double low, double mode, double high) {
    double peak = (mode - low) / (high - low);
    Quantiles roots =
        (bits, count, units) -> {
          for (int i = 0; i < count; i++) {
            double u = unit(bits[i]);
            // 1 above the peak and 0 below it, to mirror the falling side onto the rising one.
            double above = Math.ceil(u - peak);
            double root = Math.sqrt((u - above) * (peak - above));
            units[i] = Math.abs(above - root);
          }
        };
    return bounded(low, high, isMiddle(mode, low, high), roots);
  }

  private static InverseCdf truncatedNormal(
      double mean, double deviation, double low, double high) {
    double range = high - low;
    var inUnits = TruncatedNormalDistribution.of((mean - low) / range, deviation / range, 0, 1);
    // Far from the mean, only the library's inverse for that tail keeps its digits.
    var exact =
        new ExactQuantiles(
            mean < low
                ? p -> inUnits.inverseSurvivalProbability(1 - p)
                : inUnits::inverseCumulativeProbability,
            mean > high
                ? p -> inUnits.inverseCumulativeProbability(1 - p)
                : inUnits::inverseSurvivalProbability,
            0,
            1);
    return bounded(low, high, isMiddle(mean, low, high), exact.approximated());
  }

  private static InverseCdf normal(double mean, double deviation) {
    return new InverseCdf(
        mean - NORMAL_REACH * deviation,
        mean + NORMAL_REACH * deviation,
        Math.sqrt(12) * deviation,
        true,
        OptionalDouble.empty(),
        ExactQuantiles.of(NormalDistribution.of(0.5, 0.5 / NORMAL_REACH)).approximated());
  }

  private static InverseCdf pareto(double scale, double alpha) {
    double reach = StrictMath.expm1(-StrictMath.log(LEAST_TAIL) / alpha);
    double deviation = scale / (alpha - 1) * Math.sqrt(alpha / (alpha - 2));
    var exact =
        new ExactQuantiles(
            below -> StrictMath.expm1(-StrictMath.log1p(-below) / alpha) / reach,
            above -> StrictMath.expm1(-StrictMath.log(above) / alpha) / reach,
            0,
            1);
    double high = scale + scale * reach;
    double spread = Math.min(Math.sqrt(12) * deviation, (high - scale) / 2);
    return new InverseCdf(scale, high, spread, false, OptionalDouble.empty(), exact.approximated());
  }

  private static InverseCdf bounded(
      double low, double high, boolean symmetric, Quantiles quantiles) {
    return new InverseCdf(low, high, high - low, symmetric, OptionalDouble.empty(), quantiles);
  }

  /** Whether a number is midway between two others, but for the rounding of decimals. */
  static boolean isMiddle(double number, double low, double high) {
    return Math.abs(2 * number - low - high) <= 4 * Math.ulp(Math.abs(low) + Math.abs(high));
  }
}
