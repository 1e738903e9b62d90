package org.potentia.internal.solver;

/** Finds the optimal actions in one {@link Batch}, each time that it has been solved. */
public interface Ranker {
  /**
   * Sets a bit for each of the first {@code lanes} lanes, by choice. Bits of later lanes mean
   * nothing.
   *
   * @param firstSample the sample in the first lane
   * @param sure where the action is proven optimal
   * @param possible where it is not proven worse than another
   */
  void rank(long firstSample, int lanes, long[] sure, long[] possible);

  /** The marks, with one lane's bit set or cleared. */
  static long withLane(long marks, int lane, boolean marked) {
    return (marks & ~(1L << lane)) | (marked ? 1L : 0L) << lane;
  }
}
