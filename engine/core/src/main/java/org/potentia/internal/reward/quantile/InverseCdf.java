package org.potentia.internal.reward.quantile;

import java.util.OptionalDouble;
import org.potentia.reward.Marginal;

/**
 * How to draw a {@link Marginal}: a reward is {@code low + (high - low) * unit}.
 *
 * @param low the least reward; for an unbounded distribution, the least that 32 bits can draw
 * @param spread {@code high - low}; for an unbounded distribution, √12 standard deviations, which
 *     is the same thing for a uniform one
 * @param width how far apart two draws can be; a normal's truncation may lie far beyond them
 * @param symmetric whether {@code low + high - reward} has the same distribution
 * @param chanceOfHigh present where the ends are the only values
 */
public record InverseCdf(
    double low,
    double high,
    double spread,
    double width,
    boolean symmetric,
    boolean logConcave,
    OptionalDouble chanceOfHigh,
    Quantiles quantiles,
    Unrounded unrounded) {

  public boolean isBounded() {
    return spread == high - low;
  }

  /** The distance between the quantiles that cut off two tails of this probability. */
  public double widthWithout(double tail) {
    int bits = (int) Math.min(tail * 0x1p32, 0x1p30);
    double[] ends = new double[2];
    quantiles.apply(new int[] {bits, ~bits}, 2, ends);
    return (high - low) * (ends[1] - ends[0]);
  }

  public boolean isUniform() {
    return quantiles.equals(InverseCdfs.UNIFORM);
  }
}
