package org.potentia.internal.reward.component;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.ExactQuantiles;
import org.potentia.internal.reward.quantile.Quantiles;
import org.potentia.model.Grid;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * Φ(Z) for a Gaussian field Z on a grid, whose correlation at distance d is exp(-d²/2ℓ²). So each
 * cell's reward is uniform on [0, 1].
 *
 * <p>Z is white noise on a lattice of knots, blurred by exp(-d²/ℓ²) along each axis in turn.
 */
public final class SmoothField implements ComponentSampler {
  private static final Quantiles NOISE =
      ExactQuantiles.of(NormalDistribution.of(0, 1)).approximated();

  /** Φ's greatest slope, times the most that a cell's weights sum to. */
  private static final double MAGNIFICATION = 0.4 * 4;

  private final int[] states;
  private final int[] rows;
  private final int[] columns;
  private final BlurAxis down;
  private final BlurAxis across;
  private final int firstExtra;

  /** Takes the states in ascending order, which is row by row. */
  public SmoothField(Grid grid, double length, int[] states, int firstExtra) {
    this.states = states;
    this.rows = Arrays.stream(states).map(grid::row).toArray();
    this.columns = Arrays.stream(states).map(grid::column).toArray();
    this.down = new BlurAxis(grid.height(), length, grid.options().wrap());
    this.across = new BlurAxis(grid.width(), length, grid.options().wrap());
    this.firstExtra = firstExtra;
  }

  @Override
  public int extraDimensions() {
    return down.knots * across.knots;
  }

  @Override
  public boolean isSymmetric() {
    return true;
  }

  @Override
  public double error() {
    return MAGNIFICATION * NOISE.approximationError().absolute() + BlurKernel.PHI_ERROR;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    return new Painter(bits, width, scale);
  }

  /** Goes down the grid, and keeps only the lines of noise that the row in hand needs. */
  private final class Painter implements Drawer {
    private final int width;
    private final Scale scale;
    private final BlurKernel downward;
    private final BlurKernel sideways;
    private final int[] dimensions = new int[across.reach];
    private final int ringMask = 2 * Integer.highestOneBit(down.taps - 1) - 1;
    private final DrawTile tile;
    private final double[] units;
    private final LaneArray ring;
    private final LaneArray line;
    private final LaneArray cells;

    Painter(RandomBits bits, int width, Scale scale) {
      LaneType type = LaneType.precise(width);
      this.width = width;
      this.scale = scale;
      downward = BlurKernel.of(type, down);
      sideways = BlurKernel.of(type, across);
      tile = new DrawTile(bits, width, dimensions);
      units = new double[DrawTile.ROWS * width];
      ring = new LaneArray(type, (ringMask + 1) * across.reach, width);
      line = new LaneArray(type, across.reach, width);
      cells = new LaneArray(type, DrawTile.ROWS, width);
    }

    @Override
    public void draw(long firstSample, Sink sink) {
      int drawn = 0;
      for (int from = 0, to = 0; from < states.length; from = to) {
        if (from == 0 || rows[from] != rows[from - 1]) {
          for (; drawn < down.firstKnot[rows[from]] + down.taps; drawn++) {
            drawLine(firstSample, drawn);
          }
          downward.blur(rows, from, from + 1, ring, ringMask, line.slots(), line);
        }
        while (to < Math.min(states.length, from + DrawTile.ROWS) && rows[to] == rows[from]) {
          to++;
        }
        sideways.blur(columns, from, to, line, -1, line.vectorsPerRow(), cells);
        sideways.toUniform(cells, to - from, scale);
        MemorySegment.copy(cells.memory(), JAVA_DOUBLE, 0, units, 0, (to - from) * width);
        sink.putRows(states, from, to - from, units, width);
      }
    }

    private void drawLine(long firstSample, int knot) {
      int first = firstExtra + knot % down.knots * across.knots;
      for (int i = 0; i < dimensions.length; i++) {
        dimensions[i] = i < across.knots ? first + i : dimensions[i - across.knots];
      }
      for (int from = 0; from < dimensions.length; from += DrawTile.ROWS) {
        int count = tile.fill(firstSample, from, NOISE) * width;
        long offset = ((long) (knot & ringMask) * across.reach + from) * width * Double.BYTES;
        MemorySegment.copy(tile.values, 0, ring.memory(), JAVA_DOUBLE, offset, count);
      }
    }
  }
}
