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
  private final Law.Quantiles gamma;

  Dirichlet(double shape, int[] states, int firstExtra) {
    boolean small = shape < LEAST_DIRECT_SHAPE;
    this.shape = shape;
    this.states = states;
    this.boostDimensions =
        IntStream.range(firstExtra, firstExtra + (small ? states.length : 0)).toArray();
    this.gamma =
        OctaveFit.fastest(QuantileTable.of(GammaDistribution.of(small ? shape + 1 : shape, 1)));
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

  /** Its loops run over whole tiles with one index, which is what the compiler vectorises. */
  private final class Normaliser implements Drawer {
    private final int width;
    private final Scale scale;
    private final Tile tile;
    private final Tile boostTile;
    private final double[] weights;
    private final double[] boosts;

    /** A tile of partial sums; then, in every row, the reciprocal of each lane's whole sum. */
    private final double[] sums;

    Normaliser(RandomBits bits, int width, Scale scale) {
      this.width = width;
      this.scale = scale;
      this.tile = new Tile(bits, width, states);
      this.boostTile = new Tile(bits, width, boostDimensions);
      this.weights = new double[states.length * width];
      this.boosts = new double[boostDimensions.length * width];
      this.sums = new double[tile.values.length];
    }

    @Override
    public void draw(long firstSample, Sink sink) {
      if (boosts.length > 0) {
        drawBoosts(firstSample);
      }
      Arrays.fill(sums, 0);
      for (int from = 0; from < states.length; from += Tile.ROWS) {
        keep(tile.values, from * width, tile.fill(firstSample, from, gamma) * width);
      }
      invertSums();
      for (int from = 0; from < states.length; from += Tile.ROWS) {
        normalise(tile.values, from * width, tile.rows(from) * width);
        sink.putRows(states, from, tile.rows(from), tile.values, width);
      }
    }

    private void drawBoosts(long firstSample) {
      boostTile.fillAll(firstSample, new Laws.Identity(), boosts);
      for (int lane = 0; lane < width; lane++) {
        double largest = 0;
        for (int i = lane; i < boosts.length; i += width) {
          largest = Math.max(largest, boosts[i]);
        }
        for (int i = lane; i < boosts.length; i += width) {
          boosts[i] = StrictMath.pow(boosts[i] / largest, 1 / shape);
        }
      }
    }

    private void keep(double[] values, int offset, int count) {
      for (int i = 0; boosts.length > 0 && i < count; i++) {
        values[i] *= boosts[offset + i];
      }
      for (int i = 0; i < count; i++) {
        sums[i] += values[i];
      }
      System.arraycopy(values, 0, weights, offset, count);
    }

    private void invertSums() {
      for (int i = width; i < sums.length; i++) {
        sums[i & (width - 1)] += sums[i];
      }
      for (int i = 0; i < sums.length; i++) {
        sums[i] = i < width ? 1 / sums[i] : sums[i - width];
      }
    }

    private void normalise(double[] values, int offset, int count) {
      System.arraycopy(weights, offset, values, 0, count);
      for (int i = 0; i < count; i++) {
        values[i] = scale.apply(values[i] * sums[i]);
      }
    }
  }
}
