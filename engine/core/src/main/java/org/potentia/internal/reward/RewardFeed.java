package org.potentia.internal.reward;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.reward.RewardSampler;

/** Fills a lane array with batches of rewards in [0, 1], as solvers need them. */
public final class RewardFeed {
  /** How many draws are made at a time: few enough to stay in the L1 cache. */
  private static final int TILE = 2048;

  private final RandomBits bits;
  private final LaneArray target;
  private final int[] stateOfRow;
  private final RowKernel kernel;
  private final LongConsumer filler;
  private final int[] draws = new int[TILE + RandomBits.SLACK];

  RewardFeed(RewardSampler sampler, RandomBits bits, LaneArray target, int[] stateOfRow) {
    this.bits = bits;
    this.target = target;
    this.stateOfRow = stateOfRow;
    this.kernel = RowKernel.of(target.type(), target.width());
    this.filler = filler(sampler);
  }

  private LongConsumer filler(RewardSampler sampler) {
    if (sampler.isUniform()) {
      return this::fillUniform;
    }
    if (sampler instanceof FeatureSampler mapped) {
      int[] copied = mapped.copiedWeights();
      if (copied != null) {
        return copier(mapped.inner, copied);
      }
    }
    RewardSampler.Drawer drawer = sampler.drawer(bits, target.width());
    var sink = new RowSink();
    return firstSample -> drawer.draw(firstSample, sink);
  }

  /** Feeds the weights to an array of their own, and fills the target in the order of its rows. */
  private LongConsumer copier(RewardSampler weights, int[] copied) {
    int[] weightOfRow = Arrays.stream(stateOfRow).map(state -> copied[state]).toArray();
    int count = Arrays.stream(weightOfRow).max().orElseThrow() + 1;
    var drawn = new LaneArray(target.type(), count, target.width());
    var feed = new RewardFeed(weights, bits, drawn, IntStream.range(0, count).toArray());
    MapKernel mapKernel = MapKernel.of(target.type());
    return firstSample -> {
      feed.fill(firstSample);
      mapKernel.gather(drawn, weightOfRow, target);
    };
  }

  /** Fills the lanes with consecutive samples. The array's width divides {@code firstSample}. */
  public void fill(long firstSample) {
    filler.accept(firstSample);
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
