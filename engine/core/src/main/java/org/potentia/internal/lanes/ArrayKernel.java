package org.potentia.internal.lanes;

/**
 * Combines arrays that are one vector wide, lane by lane. A <em>stack</em> holds {@link #DEPTH} of
 * them, row by row.
 */
public interface ArrayKernel {
  /** For Anderson's mixing on mazes, three took a third more sweeps; eight saved what it cost. */
  int DEPTH = 5;

  /**
   * Puts {@code after} in a place of one stack, and its difference from {@code before} in another.
   * Finds that difference's inner product with each of the second stack's arrays.
   */
  void remember(
      LaneArray before,
      LaneArray after,
      int place,
      LaneArray results,
      LaneArray steps,
      LaneArray products);

  /** Sums a stack's arrays in their shares, keeps that within [0, 1], and stores it twice. */
  void combine(LaneArray stack, LaneArray shares, LaneArray sum, LaneArray copy);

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
