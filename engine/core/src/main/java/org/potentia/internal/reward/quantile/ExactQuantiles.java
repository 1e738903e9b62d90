package org.potentia.internal.reward.quantile;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.ContinuousDistribution;

/**
 * A quantile function that is too slow to evaluate at every draw. Each end has its own form, so
 * that both tails keep their digits.
 *
 * @param lower the value with a given probability below it
 * @param upper the value with a given probability above it
 * @param shortfall 1 less that value
 * @param least the least value, which may be infinite; likewise {@code most}
 */
public record ExactQuantiles(
    DoubleUnaryOperator lower,
    DoubleUnaryOperator upper,
    DoubleUnaryOperator shortfall,
    double least,
    double most) {

  /** The relative error of these quantiles themselves, which a root finder may give. */
  static final double NOISE = 1e-13;

  public ExactQuantiles(
      DoubleUnaryOperator lower, DoubleUnaryOperator upper, double least, double most) {
    this(lower, upper, above -> 1 - upper.applyAsDouble(above), least, most);
  }

  public static ExactQuantiles of(ContinuousDistribution distribution) {
    return new ExactQuantiles(
        distribution::inverseCumulativeProbability,
        distribution::inverseSurvivalProbability,
        distribution.getSupportLowerBound(),
        distribution.getSupportUpperBound());
  }

  /** The probability beyond a draw that is so many cells of 2^-32 from the nearer end. */
  static double tail(double distance) {
    return (distance + 0.5) * 0x1p-32;
  }

  /** The quantile at a draw, read as a signed number: the upper end's draws are negative. */
  double at(double draw) {
    double value =
        draw < 0 ? upper.applyAsDouble(tail(-1 - draw)) : lower.applyAsDouble(tail(draw));
    return Math.clamp(value, least, most);
  }

  /** The fastest approximation that is accurate. The choice depends on the function alone. */
  public Quantiles approximated() {
    return OctaveFit.of(this, 0)
        .or(() -> OctaveFit.of(this, 1))
        .orElseGet(() -> new QuantileTable(this));
  }
}
