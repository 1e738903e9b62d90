package org.potentia.internal.reward.quantile;

import static org.potentia.internal.reward.quantile.Unrounded.PLAIN;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.Marginal;

/**
 * The mathematics of each {@link Marginal}. The loops here have no branches, so that the compiler
 * turns them into vector instructions, which give the same bits.
 */
public final class InverseCdfs {
  public static final Quantiles UNIFORM = new Identity();

  /** The least probability that 32 bits stand for. */
  private static final double LEAST_TAIL = RandomBits.toUnit(0);

  /** In standard deviations: past the normal quantile of {@link #LEAST_TAIL}, which is 6.34. */
  private static final double NORMAL_REACH = 6.5;

  private static final OptionalDouble CONTINUOUS = OptionalDouble.empty();

  private InverseCdfs() {}

  public static InverseCdf uniform(double low, double high) {
    return low == high ? constant(low) : bounded(low, high, true, true, UNIFORM);
  }

  public static InverseCdf jaynesPrior() {
    return bounded(0, 1, true, false, new JaynesPrior());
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

  public static InverseCdf constant(double value) {
    Quantiles zeros = (_, count, units) -> Arrays.fill(units, 0, count, 0);
    return new InverseCdf(value, value, 0, 0, true, true, OptionalDouble.of(1), zeros, PLAIN);
  }

  public static InverseCdf bernoulli(double p) {
    long zeros = Math.round((1 - p) * 0x1p32);
    Quantiles step =
        (bits, count, units) -> {
          for (int i = 0; i < count; i++) {
            units[i] = (int) ((zeros - 1 - Integer.toUnsignedLong(bits[i])) >>> 63);
          }
        };
    return new InverseCdf(0, 1, 1, 1, p == 0.5, false, OptionalDouble.of(p), step, PLAIN);
  }

  public static InverseCdf beta(double a, double b) {
    var beta = BetaDistribution.of(a, b);
    var exact =
        new ExactQuantiles(
            beta::inverseCumulativeProbability,
            beta::inverseSurvivalProbability,
            BetaDistribution.of(b, a)::inverseCumulativeProbability,
            0,
            1);
    boolean logConcave = a >= 1 && b >= 1;
    return new InverseCdf(
        0, 1, 1, 1, a == b, logConcave, CONTINUOUS, exact.approximated(), new Unrounded(beta));
  }

  public static InverseCdf triangular(double low, double mode, double high) {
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
    return bounded(low, high, isMiddle(mode, low, high), true, roots);
  }

  public static InverseCdf truncatedNormal(double mean, double deviation, double low, double high) {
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
    double width = Math.min(range, 2 * NORMAL_REACH * deviation);
    boolean symmetric = isMiddle(mean, low, high);
    return new InverseCdf(
        low, high, range, width, symmetric, true, CONTINUOUS, exact.approximated(), PLAIN);
  }

  public static InverseCdf normal(double mean, double deviation) {
    double low = mean - NORMAL_REACH * deviation;
    double high = mean + NORMAL_REACH * deviation;
    double spread = Math.sqrt(12) * deviation;
    return new InverseCdf(
        low, high, spread, high - low, true, true, CONTINUOUS, Normal.QUANTILES, PLAIN);
  }

  /** In units all normals are the same. It is fitted when first needed. */
  private static final class Normal {
    static final Quantiles QUANTILES =
        ExactQuantiles.of(NormalDistribution.of(0.5, 0.5 / NORMAL_REACH)).approximated();
  }

  public static InverseCdf pareto(double scale, double alpha) {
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
    return new InverseCdf(
        scale, high, spread, high - scale, false, false, CONTINUOUS, exact.approximated(), PLAIN);
  }

  private static InverseCdf bounded(
      double low, double high, boolean symmetric, boolean logConcave, Quantiles quantiles) {
    double range = high - low;
    return new InverseCdf(
        low, high, range, range, symmetric, logConcave, CONTINUOUS, quantiles, PLAIN);
  }

  /** Whether a number is midway between two others, but for the rounding of decimals. */
  public static boolean isMiddle(double number, double low, double high) {
    return Math.abs(2 * number - low - high) <= 4 * Math.ulp(Math.abs(low) + Math.abs(high));
  }
}
