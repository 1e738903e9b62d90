package org.potentia.internal.reward;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.lanes.LaneType;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * The sparse matrix Φ of r = Φw, built row by row. A row's weights are not negative and sum to at
 * most 1: it is a belief about hidden states, say, or it copies the draw that a group shares.
 */
public final class LinearMap {
  // Compressed sparse rows, which kernels read.
  public final IntArrayList firstTerm = IntArrayList.of(0);
  public final IntArrayList sources = new IntArrayList();
  public final DoubleArrayList weights = new DoubleArrayList();

  // For each source, a linked list of the rows that only copy it, which -1 ends.
  private final IntArrayList firstCopy = new IntArrayList();
  private final IntArrayList nextCopy = new IntArrayList();

  private int longest;
  private boolean identity = true;

  public LinearMap term(int source, double weight) {
    sources.add(source);
    weights.add(weight);
    while (firstCopy.size() <= source) {
      firstCopy.add(-1);
    }
    return this;
  }

  public void endRow() {
    int row = rows();
    longest = Math.max(longest, sources.size() - firstTerm.topInt());
    firstTerm.add(sources.size());
    nextCopy.add(isCopy(row) ? firstCopy.set(sources.topInt(), row) : -1);
    identity &= isCopy(row) && sources.topInt() == row;
  }

  public int rows() {
    return firstTerm.size() - 1;
  }

  /** The most error in a result, in units of a type's roundoff, for sources in [0, 1]. */
  public int roundings() {
    return longest + 2;
  }

  public boolean isIdentity() {
    return identity;
  }

  private boolean isCopy(int row) {
    int first = firstTerm.getInt(row);
    return firstTerm.getInt(row + 1) == first + 1 && weights.getDouble(first) == 1;
  }

  /** Hands each source, as it comes, to the rows that only copy it. */
  public Sink copying(Sink sink) {
    if (identity) {
      return sink;
    }
    return (source, units, offset) -> {
      for (int row = firstCopy.getInt(source); row >= 0; row = nextCopy.getInt(row)) {
        sink.put(row, units, offset);
      }
    };
  }

  /** Draws Φw, given a drawer of w. */
  public Drawer drawer(Drawer inner, int width) {
    double[][] units = new double[firstCopy.size()][width];
    double[] sum = new double[width];
    Sink keep =
        (source, drawn, offset) -> {
          if (source < units.length) {
            System.arraycopy(drawn, offset, units[source], 0, width);
          }
        };
    return (firstSample, sink) -> {
      inner.draw(firstSample, keep);
      for (int row = 0; row < rows(); row++) {
        Arrays.fill(sum, 0);
        for (int term = firstTerm.getInt(row); term < firstTerm.getInt(row + 1); term++) {
          double weight = weights.getDouble(term);
          double[] source = units[sources.getInt(term)];
          for (int lane = 0; lane < width; lane++) {
            sum[lane] += weight * source[lane];
          }
        }
        // Rounded weights can sum to just above 1.
        Arrays.setAll(sum, lane -> Math.min(1, sum[lane]));
        sink.put(row, sum, 0);
      }
    };
  }

  /** Φw without rounding, given the fractions that the rows stand for, in the order wanted. */
  public ExactRewards exact(ExactRewards inner, IntFunction<RationalVector> fractions) {
    return inner.mixed(fractions, roundings() * LaneType.SCALAR.roundoff());
  }
}
