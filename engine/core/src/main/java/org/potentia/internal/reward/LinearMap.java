package org.potentia.internal.reward;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.foreign.MemorySegment;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.reward.RewardSampler.Drawer;
import org.potentia.reward.RewardSampler.Sink;

/**
 * The sparse matrix Φ of r = Φw, built row by row. A row is a belief about hidden states, say, or a
 * state's features, or it copies the draw that a group shares.
 */
public final class LinearMap {
  /** How many rows are mixed at a time: few enough to stay in the L1 cache. */
  private static final int TILE = 64;

  // Compressed sparse rows, which kernels read.
  public final IntArrayList firstTerm = IntArrayList.of(0);
  public final IntArrayList sources = new IntArrayList();
  public final DoubleArrayList weights = new DoubleArrayList();

  // For each source, a linked list of the rows that only copy it, which -1 ends.
  private final IntArrayList firstCopy = new IntArrayList();
  private final IntArrayList nextCopy = new IntArrayList();

  private int longest;
  private boolean identity = true;
  private boolean selection = true;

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
    selection &= isCopy(row);
    identity &= isCopy(row) && sources.topInt() == row;
  }

  public int rows() {
    return firstTerm.size() - 1;
  }

  /**
   * The most error in a result, in units of a type's roundoff, for an average of sources in [0, 1].
   */
  public int roundings() {
    return longest + 2;
  }

  public boolean isIdentity() {
    return identity;
  }

  /** Whether every row only copies a source. */
  public boolean isSelection() {
    return selection;
  }

  /** The sum of a function of the row's weights. */
  public double sum(int row, DoubleUnaryOperator function) {
    double sum = 0;
    for (int term = firstTerm.getInt(row); term < firstTerm.getInt(row + 1); term++) {
      sum += function.applyAsDouble(weights.getDouble(term));
    }
    return sum;
  }

  /** The {@linkplain Rationals#of fractions} that the row's weights stand for. */
  public RationalVector fractions(int row) {
    var fractions = RationalVector.builder();
    for (int term = firstTerm.getInt(row); term < firstTerm.getInt(row + 1); term++) {
      fractions.add(sources.getInt(term), Rationals.of(weights.getDouble(term)));
    }
    return fractions.build();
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

  /** Draws Φw, given a drawer of w, where each row is an average. */
  public Drawer drawer(Drawer inner, int width) {
    return drawer(inner, width, 1, new double[rows()]);
  }

  /** Draws {@code offsets + scale * Φw}, which only rounding may take out of [0, 1]. */
  public Drawer drawer(Drawer inner, int width, double scale, double[] offsets) {
    LaneType type = LaneType.precise(width);
    MapKernel kernel = MapKernel.of(type);
    var w = new LaneArray(type, firstCopy.size(), width);
    var tile = new LaneArray(type, TILE, width);
    double[] units = new double[TILE * width];
    int[] all = IntStream.range(0, rows()).toArray();
    Sink keep =
        (source, drawn, offset) -> {
          if (source < w.rows()) {
            long address = (long) source * width * Double.BYTES;
            MemorySegment.copy(drawn, offset, w.memory(), JAVA_DOUBLE, address, width);
          }
        };
    return (firstSample, sink) -> {
      inner.draw(firstSample, keep);
      for (int from = 0; from < all.length; from += TILE) {
        int count = Math.min(TILE, all.length - from);
        kernel.multiply(this, scale, offsets, from, from + count, w, tile);
        MemorySegment.copy(tile.memory(), JAVA_DOUBLE, 0, units, 0, count * width);
        sink.putRows(all, from, count, units, width);
      }
    };
  }

  /** Φw without rounding, given the fractions that the rows stand for, in the order wanted. */
  public ExactRewards exact(ExactRewards inner, IntFunction<RationalVector> fractions) {
    return inner.mixed(fractions, roundings() * LaneType.SCALAR.roundoff());
  }
}
