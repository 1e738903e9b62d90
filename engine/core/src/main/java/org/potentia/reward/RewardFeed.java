package org.potentia.reward;

import org.potentia.lanes.LaneArray;
import org.potentia.lanes.RandomBits;
import org.potentia.lanes.RowKernel;

/**
 * Fills a lane array with batches of rewards in [0, 1], as solvers need them. Those of an unbounded
 * distribution are squeezed into that interval sample by sample, and {@link #restore} undoes it.
 */
public final class RewardFeed {
  /** How many draws are made at a time: few enough to stay in the L1 cache. */
  private static final int TILE = 2048;

  private static final int SCALE = 0;
  private static final int OFFSET = 1;

  private final RewardSampler sampler;
  private final RandomBits bits;
  private final LaneArray target;
  private final int[] stateOfRow;
  private final RowKernel kernel;
  private final RewardSampler.Drawer drawer;
  private final RewardSampler.Sink sink;
  private final int[] draws = new int[TILE + RandomBits.SLACK];
  private final LaneArray unsqueeze;
  private double stretch = 1;

  RewardFeed(RewardSampler sampler, RandomBits bits, LaneArray target, int[] stateOfRow) {
    this.sampler = sampler;
    this.bits = bits;
    this.target = target;
    this.stateOfRow = stateOfRow;
    this.kernel = RowKernel.of(target.type(), target.width());
    this.drawer = sampler.drawer(bits, target.width());
    this.unsqueeze = new LaneArray(target.type(), 2, target.width());
    this.sink = new RowSink();
  }

  /** Fills the lanes with consecutive samples. The array's width divides {@code firstSample}. */
  public void fill(long firstSample) {
    if (sampler.isUniform()) {
      fillUniform(firstSample);
      return;
    }
    drawer.draw(firstSample, sink);
    if (!sampler.isBounded()) {
      squeeze();
    }
  }

  /** Takes rewards, or averages of them, from the last batch's [0, 1] to the sampler's units. */
  public void restore(LaneArray array) {
    if (!sampler.isBounded()) {
      kernel.transform(array, unsqueeze);
    }
  }

  /** A bound in the sampler's units, after {@link #restore}, from one in the last batch's. */
  public double restoreBound(double bound) {
    return sampler.isBounded() ? bound : stretch * (bound + 4 * target.type().roundoff());
  }

  private void fillUniform(long firstSample) {
    if (bits.fillUnits(firstSample, stateOfRow, target)) {
      return;
    }
    int rowsPerTile = TILE / target.width();
    for (int from = 0; from < stateOfRow.length; from += rowsPerTile) {
      int to = Math.min(stateOfRow.length, from + rowsPerTile);
      bits.fill(firstSample, target.width(), stateOfRow, from, to, draws);
      kernel.storeUnits(draws, target, from, to - from);
    }
  }

  private final class RowSink implements RewardSampler.Sink {
    private final int[] rowOfState = new int[stateOfRow.length];
    private int[] rows = {};

    RowSink() {
      for (int row = 0; row < stateOfRow.length; row++) {
        rowOfState[stateOfRow[row]] = row;
      }
    }

    @Override
    public void put(int state, double[] units, int offset) {
      kernel.storeRow(units, offset, target, rowOfState[state]);
    }

    @Override
    public void putRows(int[] states, int from, int count, double[] units, int width) {
      rows = rows.length < count ? new int[count] : rows;
      for (int i = 0; i < count; i++) {
        rows[i] = rowOfState[states[from + i]];
      }
      kernel.storeRows(units, rows, count, target);
    }
  }

  private void squeeze() {
    stretch = 1;
    for (int lane = 0; lane < target.width(); lane++) {
      double low = 0;
      double high = 1;
      for (int row = 0; row < target.rows(); row++) {
        low = Math.min(low, target.get(row, lane));
        high = Math.max(high, target.get(row, lane));
      }
      for (int row = 0; row < target.rows(); row++) {
        target.set(row, lane, (target.get(row, lane) - low) / (high - low));
      }
      unsqueeze.set(SCALE, lane, high - low);
      unsqueeze.set(OFFSET, lane, low);
      stretch = Math.max(stretch, high - low);
    }
  }
}
