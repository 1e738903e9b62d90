package org.potentia.internal.reward;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.reward.RewardSampler;

/** Fills a lane array with batches of rewards in [0, 1], as solvers need them. */
public final class RewardFeed {
  /** How many draws are made at a time: few enough to stay in the L1 cache. */
  private static final int TILE = 2048;

  private final RewardSampler sampler;
  private final RandomBits bits;
  private final LaneArray target;
  private final int[] stateOfRow;
  private final RowKernel kernel;
  private final RewardSampler.Drawer drawer;
  private final RewardSampler.Sink sink;
  private final int[] draws = new int[TILE + RandomBits.SLACK];

  RewardFeed(RewardSampler sampler, RandomBits bits, LaneArray target, int[] stateOfRow) {
    this.sampler = sampler;
    this.bits = bits;
    this.target = target;
    this.stateOfRow = stateOfRow;
    this.kernel = RowKernel.of(target.type(), target.width());
    this.drawer = sampler.drawer(bits, target.width());
    this.sink = new RowSink();
  }

  /** Fills the lanes with consecutive samples. The array's width divides {@code firstSample}. */
  public void fill(long firstSample) {
    if (sampler.isUniform()) {
      fillUniform(firstSample);
    } else {
      drawer.draw(firstSample, sink);
    }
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
}
