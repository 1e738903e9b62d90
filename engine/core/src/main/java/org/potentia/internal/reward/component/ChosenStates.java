package org.potentia.internal.reward.component;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * Rewards k of the states, chosen evenly by Floyd's algorithm. Each choice takes two dimensions,
 * because 32 bits would favour some of a large model's states measurably. Or, <em>in turn</em>,
 * sample i rewards just the i-th state.
 */
public final class ChosenStates implements ComponentSampler {
  private final int k;
  private final int[] states;
  private final int[] dimensions;

  private final boolean inTurn;

  public ChosenStates(int k, int[] states, int firstExtra, boolean inTurn) {
    this.inTurn = inTurn;
    this.k = k;
    this.states = states;
    this.dimensions = IntStream.range(firstExtra, firstExtra + 2 * k).toArray();
  }

  @Override
  public int extraDimensions() {
    return dimensions.length;
  }

  @Override
  public boolean isSymmetric() {
    return 2 * k == states.length;
  }

  @Override
  public OptionalLong listed() {
    return inTurn ? OptionalLong.of(states.length) : OptionalLong.empty();
  }

  @Override
  public boolean isDiscrete() {
    return true;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    return new Chooser(bits, width, scale);
  }

  private final class Chooser implements Drawer {
    private final RandomBits bits;
    private final int width;
    private final Scale scale;
    private final int[] draws;
    private final double[] unrewarded;
    private final double[] row;

    /** A bit for each state and lane. */
    private final BitSet chosen = new BitSet();

    Chooser(RandomBits bits, int width, Scale scale) {
      this.bits = bits;
      this.width = width;
      this.scale = scale;
      this.draws = new int[2 * width + RandomBits.SLACK];
      this.unrewarded = new double[width];
      this.row = new double[width];
      Arrays.fill(unrewarded, scale.apply(0));
    }

    @Override
    public void draw(long firstSample, Sink sink) {
      choose(firstSample);
      int next = chosen.nextSetBit(0);
      for (int i = 0, end = width; i < states.length; i++, end += width) {
        if (next < 0 || next >= end) {
          sink.put(states[i], unrewarded, 0);
          continue;
        }
        System.arraycopy(unrewarded, 0, row, 0, width);
        for (; next >= 0 && next < end; next = chosen.nextSetBit(next + 1)) {
          row[next & (width - 1)] = scale.apply(1);
        }
        sink.put(states[i], row, 0);
      }
    }

    private void choose(long firstSample) {
      chosen.clear();
      if (inTurn) {
        for (int lane = 0; lane < width; lane++) {
          chosen.set((int) ((firstSample + lane) % states.length) * width + lane);
        }
        return;
      }
      for (int choice = 0; choice < k; choice++) {
        bits.fill(firstSample, width, dimensions, 2 * choice, 2 * choice + 2, draws);
        int last = states.length - k + choice;
        for (int lane = 0; lane < width; lane++) {
          long draw = (long) draws[lane] << 32 | Integer.toUnsignedLong(draws[width + lane]);
          int place = (int) Math.unsignedMultiplyHigh(draw, last + 1L) * width + lane;
          chosen.set(chosen.get(place) ? last * width + lane : place);
        }
      }
    }
  }
}
