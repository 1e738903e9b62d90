package org.potentia.internal.reward.component;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.ExactQuantiles;
import org.potentia.internal.reward.quantile.Quantiles;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * The symmetric Dirichlet distribution: independent gamma draws, divided by their sum. Gamma draws
 * of a small shape α underflow, so those are made as Gamma(α + 1) times a {@link SmallShapeGamma}.
 */
public final class Dirichlet implements ComponentSampler {
  /** From here up, the least draw is about 2^-330. */
  private static final double LEAST_DIRECT_SHAPE = 0.1;

  private final int[] states;
  private final double shape;
  private final Quantiles gamma;
  private final @Nullable SmallShapeGamma boost;

  public Dirichlet(double shape, int[] states, int firstExtra) {
    boolean small = shape < LEAST_DIRECT_SHAPE;
    this.states = states;
    this.shape = shape;
    this.gamma =
        ExactQuantiles.of(GammaDistribution.of(small ? shape + 1 : shape, 1)).approximated();
    this.boost = small ? new SmallShapeGamma(1 / shape, firstExtra, states.length) : null;
  }

  /** √12 standard deviations of a state's share, which on a large model is far below 1. */
  @Override
  public double difference() {
    double count = states.length;
    return Math.min(1, Math.sqrt(12 * (count - 1) / (count * shape + 1)) / count);
  }

  @Override
  public int extraDimensions() {
    return boost == null ? 0 : states.length;
  }

  @Override
  public boolean isSymmetric() {
    return states.length == 2;
  }

  /** A relative error of ε in each weight moves a share r by at most about 2ε r (1 - r). */
  @Override
  public double error() {
    return (gamma.approximationError().relative() + (boost == null ? 0 : boost.relativeError()))
        / 1.99;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    return new Normaliser(bits, width, scale);
  }

  /** Its loops run over whole tiles with one index, which is what the compiler vectorises. */
  private final class Normaliser implements Drawer {
    private final int width;
    private final Scale scale;
    private final DrawTile tile;
    private final SmallShapeGamma.@Nullable Booster booster;

    /** By tile. */
    private final double[][] weights;

    /** A tile of partial sums; then, in every row, the reciprocal of each lane's whole sum. */
    private final double[] sums;

    Normaliser(RandomBits bits, int width, Scale scale) {
      this.width = width;
      this.scale = scale;
      this.tile = new DrawTile(bits, width, states);
      this.booster = boost == null ? null : boost.booster(bits, width);
      this.weights = new double[Math.ceilDiv(states.length, DrawTile.ROWS)][tile.values.length];
      this.sums = new double[tile.values.length];
    }

    @Override
    public void draw(long firstSample, Sink sink) {
      if (booster != null) {
        booster.prepare(firstSample);
      }
      Arrays.fill(sums, 0);
      for (int from = 0; from < states.length; from += DrawTile.ROWS) {
        double[] own = weights[from / DrawTile.ROWS];
        int count = tile.fill(firstSample, from, gamma, own) * width;
        if (booster != null) {
          booster.multiply(firstSample, from, own);
        }
        add(own, count);
      }
      tile.invertTotals(sums, Double::sum);
      for (int from = 0; from < states.length; from += DrawTile.ROWS) {
        normalise(weights[from / DrawTile.ROWS], tile.values, tile.rows(from) * width);
        sink.putRows(states, from, tile.rows(from), tile.values, width);
      }
    }

    private void add(double[] values, int count) {
      for (int i = 0; i < count; i++) {
        sums[i] += values[i];
      }
    }

    private void normalise(double[] values, double[] shares, int count) {
      for (int i = 0; i < count; i++) {
        shares[i] = scale.apply(values[i] * sums[i]);
      }
    }
  }
}
