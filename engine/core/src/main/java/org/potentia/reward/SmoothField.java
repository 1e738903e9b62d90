package org.potentia.reward;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.potentia.lanes.RandomBits;
import org.potentia.model.Grid;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * Φ(Z) for a Gaussian field Z on a grid, whose correlation at distance d is exp(-d²/2ℓ²). So each
 * cell's reward is uniform on [0, 1].
 *
 * <p>Z is white noise on a lattice of knots, blurred by exp(-d²/ℓ²) along each axis in turn. The
 * knots' spacing grows with ℓ, so a cell costs the same at any length.
 */
final class SmoothField implements Part {
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);
  private static final Law.Quantiles NOISE = OctaveFit.fastest(QuantileTable.of(NORMAL));

  /** Φ at even steps. A straight line between two of them is within 2e-7 of it. */
  private static final int STEPS_PER_UNIT = 400;

  private static final int REACH = 7;
  private static final double[] PHI =
      IntStream.rangeClosed(-REACH * STEPS_PER_UNIT, REACH * STEPS_PER_UNIT + 1)
          .mapToDouble(step -> NORMAL.cumulativeProbability((double) step / STEPS_PER_UNIT))
          .toArray();

  private final Grid grid;
  private final int[] states;
  private final Axis down;
  private final Axis across;
  private final int[] dimensions;

  /** Takes the states in ascending order, which is row by row. */
  SmoothField(Grid grid, double length, int[] states, int firstExtra) {
    this.grid = grid;
    this.states = states;
    this.down = new Axis(grid.height(), length, grid.options().wrap());
    this.across = new Axis(grid.width(), length, grid.options().wrap());
    this.dimensions = IntStream.range(firstExtra, firstExtra + down.knots * across.knots).toArray();
  }

  @Override
  public int extraDimensions() {
    return dimensions.length;
  }

  @Override
  public boolean isSymmetric() {
    return true;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    var tile = new Tile(bits, width, dimensions);
    double[] noise = new double[Math.multiplyExact(dimensions.length, width)];
    double[] line = new double[across.knots * width];
    double[] cell = new double[width];
    return (long firstSample, Sink sink) -> {
      tile.fillAll(firstSample, NOISE, noise);
      int row = -1;
      for (int state : states) {
        if (grid.row(state) != row) {
          row = grid.row(state);
          down.blur(row, noise, line);
        }
        across.blur(grid.column(state), line, cell);
        for (int lane = 0; lane < width; lane++) {
          cell[lane] = scale.apply(phi(cell[lane]));
        }
        sink.put(state, cell, 0);
      }
    };
  }

  private static double phi(double z) {
    double place = (Math.clamp(z, -REACH, REACH) + REACH) * STEPS_PER_UNIT;
    int step = (int) place;
    return PHI[step] + (place - step) * (PHI[step + 1] - PHI[step]);
  }

  /** The weight of each nearby knot at each position along one axis. Their squares sum to 1. */
  private static final class Axis {
    /** In lengths. With eight taps, it keeps correlations within 1e-3 of the formula. */
    private static final double SPACING = 0.7;

    private static final int TAPS = 8;

    final int knots;
    private final int[] firstKnot;
    private final double[][] weights;

    Axis(int size, double length, boolean wraps) {
      int spanned = (int) Math.ceil(size / (SPACING * length));
      double spacing = wraps ? (double) size / spanned : SPACING * length;
      // Going round a short circle, the taps must still reach as far.
      int taps =
          wraps && spanned > 1
              ? 2 * (int) Math.ceil(TAPS / 2.0 * SPACING * length / spacing)
              : TAPS;
      knots = wraps ? spanned : spanned + taps;
      firstKnot = new int[size];
      weights = new double[size][Math.min(taps, knots)];
      for (int position = 0; position < size; position++) {
        firstKnot[position] = (int) (position / spacing);
        double[] own = weights[position];
        for (int tap = 0; tap < taps; tap++) {
          double distance =
              ((firstKnot[position] + tap + 1 - taps / 2) * spacing - position) / length;
          own[tap % knots] += StrictMath.exp(-distance * distance);
        }
        double norm = Math.sqrt(Arrays.stream(own).map(weight -> weight * weight).sum());
        Arrays.setAll(own, tap -> own[tap] / norm);
      }
    }

    /** Sets the target to a position's blend of the source, which has such a row for each knot. */
    void blur(int position, double[] source, double[] target) {
      Arrays.fill(target, 0);
      for (int tap = 0; tap < weights[position].length; tap++) {
        double weight = weights[position][tap];
        int start = (firstKnot[position] + tap) % knots * target.length;
        for (int i = 0; i < target.length; i++) {
          target[i] += weight * source[start + i];
        }
      }
    }
  }
}
