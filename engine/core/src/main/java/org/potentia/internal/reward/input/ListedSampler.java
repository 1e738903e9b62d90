package org.potentia.internal.reward.input;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.model.Limits;
import org.potentia.internal.reward.Spreads;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;

/** Reward vectors that were given: sample i is row i. Their range is that of all the rows. */
public final class ListedSampler implements RewardSampler {

  /** The typical difference between rewards is judged by about this many. */
  private static final int SURVEYED = 1 << 16;

  /** How many states are transposed at a time: few enough to stay in the L1 cache. */
  private static final int TILE = 64;

  private final Matrix.Rows vectors;
  private final long count;
  private final int states;
  private final Runnable guard;
  private final List<String> notes;
  private final double low;
  private final double range;

  // By state.
  private final double[] lows;
  private final double[] highs;

  private final double typicalDifference;

  /**
   * Takes a matrix of samples × states.
   *
   * @param guard runs after each batch is read, and throws if the source has changed
   */
  public ListedSampler(
      Object source, Model model, Matrix matrix, List<String> notes, Runnable guard) {
    this.vectors = matrix.withColumnForEach(model.mdp().stateCount(), source).rows();
    this.count = matrix.height();
    BadInputException.require(
        count > 0, source + ": there are no reward vectors; give one in each row");
    this.notes = notes;
    this.guard = guard;
    this.states = model.mdp().stateCount();

    this.lows = new double[states];
    vectors.read(0, lows);
    this.highs = lows.clone();
    double[] rewards = new double[states];
    for (long row = 0; row < count; row++) {
      vectors.read(row, rewards);
      for (int state = 0; state < states; state++) {
        if (!(Math.abs(rewards[state]) <= Limits.MAX_REWARD)) {
          throw new BadInputException(
              "%s: vector %s gives '%s' the reward %s; give a number from -1e100 to 1e100"
                  .formatted(source, row + 1, model.mdp().stateName(state), rewards[state]));
        }
        lows[state] = Math.min(lows[state], rewards[state]);
        highs[state] = Math.max(highs[state], rewards[state]);
      }
    }
    this.low = Arrays.stream(lows).min().orElseThrow();
    this.range = Arrays.stream(highs).max().orElseThrow() - low;
    this.typicalDifference = typicalDifference();
  }

  /**
   * Four times the median change of a state's reward from row to row, which for uniform rewards is
   * about their range. A few huge rewards do not move it, wherever they lie.
   */
  private double typicalDifference() {
    var changes = new DoubleArrayList();
    double[] before = new double[states];
    double[] rewards = new double[states];
    vectors.read(0, rewards);
    for (long row = 1; row < Math.min(count, 2 + SURVEYED / states); row++) {
      System.arraycopy(rewards, 0, before, 0, states);
      vectors.read(row, rewards);
      for (int state = 0; state < states; state++) {
        if (rewards[state] != before[state]) {
          changes.add(Math.abs(rewards[state] - before[state]));
        }
      }
    }
    return changes.isEmpty()
        ? Spreads.leastGap(Arrays.stream(rewards))
        : 4 * changes.doubleStream().sorted().toArray()[(changes.size() - 1) / 2];
  }

  @Override
  public double low() {
    return low;
  }

  @Override
  public double range() {
    return range;
  }

  @Override
  public double spread() {
    return isWide() ? typicalDifference : range;
  }

  @Override
  public boolean isWide() {
    return Spreads.isWide(range, typicalDifference);
  }

  /** Unless the range is wide, a row that was not listed might give any state any of it. */
  @Override
  public double variation(long samples) {
    return isWide()
        ? IntStream.range(0, states).mapToDouble(s -> highs[s] - lows[s]).reduce(0, Math::max)
        : range;
  }

  @Override
  public void support(double[] least, double[] most) {
    System.arraycopy(lows, 0, least, 0, states);
    System.arraycopy(highs, 0, most, 0, states);
    toUnits(least, states);
    toUnits(most, states);
  }

  @Override
  public int dimensions() {
    return 0;
  }

  @Override
  public boolean isStratifiable() {
    return false;
  }

  @Override
  public OptionalLong listed() {
    return OptionalLong.of(count);
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  /** Lanes past the last row repeat it. */
  @Override
  public Drawer drawer(RandomBits bits, int width) {
    double[][] byLane = new double[width][states];
    double[] tile = new double[TILE * width];
    int[] all = IntStream.range(0, states).toArray();
    return (firstSample, sink) -> {
      try {
        for (int lane = 0; lane < width; lane++) {
          vectors.read(Math.min(firstSample + lane, count - 1), byLane[lane]);
        }
      } finally {
        guard.run();
      }
      for (int from = 0; from < states; from += TILE) {
        int rows = Math.min(TILE, states - from);
        transpose(byLane, from, rows, tile);
        toUnits(tile, rows * width);
        sink.putRows(all, from, rows, tile, width);
      }
    };
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    double[] rewards = new double[states];
    return ExactRewards.shifted(
        sample -> {
          try {
            vectors.read(Math.min(sample, count - 1), rewards);
          } finally {
            guard.run();
          }
          return ExactVector.of(state -> rewards[state], low);
        },
        low,
        range);
  }

  private static void transpose(double[][] byLane, int from, int rows, double[] tile) {
    for (int lane = 0; lane < byLane.length; lane++) {
      double[] rewards = byLane[lane];
      for (int row = 0; row < rows; row++) {
        tile[row * byLane.length + lane] = rewards[from + row];
      }
    }
  }

  private void toUnits(double[] rewards, int count) {
    double divisor = range == 0 ? 1 : range;
    for (int i = 0; i < count; i++) {
      // The absolute value turns -0 into 0.
      rewards[i] = Math.abs(rewards[i] - low) / divisor;
    }
  }
}
