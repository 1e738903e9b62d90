package org.potentia.internal.lanes;

/**
 * Combines arrays that are one vector wide, lane by lane. A <em>stack</em> holds several, one after
 * another.
 */
public interface ArrayKernel {
  /**
   * Puts {@code after} in a place of one stack, and its difference from {@code before} in another.
   */
  void remember(LaneArray before, LaneArray after, int place, LaneArray results, LaneArray steps);

  /** Finds the inner product of one array of a stack with each of the first {@code count}. */
  void multiply(LaneArray stack, int rows, int place, int count, LaneArray products);

  /** Sums the first arrays of a stack in their shares, and keeps that within [0, 1]. */
  void combine(LaneArray stack, int count, LaneArray shares, LaneArray sum);

  /** Where the coin is below {@code chance}, copies the source, or takes it from 1 if mirrored. */
  void copySome(LaneArray source, boolean mirrored, LaneArray coins, double chance, LaneArray to);

  /** A bit for each lane in which the arrays differ. */
  long differences(LaneArray first, LaneArray second);

  static ArrayKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatArrayKernel();
      case DOUBLE -> new DoubleArrayKernel();
      case SCALAR -> new ScalarArrayKernel();
    };
  }
}
