package org.potentia.reward;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.potentia.lanes.RandomBits;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * The symmetric Dirichlet distribution: independent gamma draws, divided by their sum.
 *
 * <p>Gamma draws of a small shape α underflow. Those are made as Gamma(α + 1) × U^(1/α), with the
 * second factor relative to the sample's largest.
 */
final class Dirichlet implements Part {
  /** From here up, the least draw is about 2^-330. */
  private static final double LEAST_DIRECT_SHAPE = 0.1;

  private final double shape;
  private final int[] states;
  private final int[] boostDimensions;
  private final QuantileTable gamma;

  Dirichlet(double shape, int[] states, int firstExtra) {
    boolean small = shape < LEAST_DIRECT_SHAPE;
    this.shape = shape;
    this.states = states;
    this.boostDimensions =
        IntStream.range(firstExtra, firstExtra + (small ? states.length : 0)).toArray();
    this.gamma = QuantileTable.of(GammaDistribution.of(small ? shape + 1 : shape, 1));
  }

  @Override
  public int extraDimensions() {
    return boostDimensions.length;
  }

  @Override
  public boolean isSymmetric() {
    return states.length == 2;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    return new Normaliser(bits, width, scale);
  }

  private final class Normaliser implements Drawer {
    private final int width;
    private final Scale scale;
    private final Tile tile;
    private final double[] weights;
    private final double[] boosts;
    private final double[] sums;

    Normaliser(RandomBits bits, int width, Scale scale) {
      this.width = width;
      this.scale = scale;
      this.tile = new Tile(bits, width, states.length);
      this.weights = new double[states.length * width];
      this.boosts = new double[boostDimensions.length * width];
      this.sums = new double[width];
    }

    @Override
    public void draw(long firstSample, Sink sink) {
      tile.fillAll(firstSample, states, gamma, weights);
      if (boosts.length > 0) {
        boost(firstSample);
      }
      Arrays.fill(sums, 0);
      for (int at = 0; at < weights.length; at += width) {
        for (int lane = 0; lane < width; lane++) {
          sums[lane] += weights[at + lane];
        }
      }
      for (int from = 0; from < states.length; from += tile.rows) {
        int rows = Math.min(tile.rows, states.length - from);
        for (int i = 0; i < rows * width; i++) {
          tile.values[i] = scale.apply(weights[from * width + i] / sums[i & (width - 1)]);
        }
        sink.putRows(states, from, rows, tile.values, width);
      }
    }

    private void boost(long firstSample) {
      tile.fillAll(firstSample, boostDimensions, new Laws.Identity(), boosts);
      for (int lane = 0; lane < width; lane++) {
        double largest = 0;
        for (int i = lane; i < boosts.length; i += width) {
          largest = Math.max(largest, boosts[i]);
        }
        for (int i = lane; i < boosts.length; i += width) {
          weights[i] *= StrictMath.pow(boosts[i] / largest, 1 / shape);
        }
      }
    }
  }
}
