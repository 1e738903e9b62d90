package org.potentia.internal.estimate;

/** Tallies ranges of one job's samples for one thread: by itself, or by asking another machine. */
public interface Worker {
  /**
   * Adds samples {@code from} to {@code to - 1} to a tally. The first must start one of the job's
   * {@link Chunks}. If the last does not end one, no later samples may join the same total.
   */
  void tally(long from, long to, Tally tally, BatchListener listener);

  /**
   * Adds one {@link Job#piece piece} of a block to a partial block. The job's last may be short.
   */
  void sum(long from, long to, PartialBlock partialBlock, BatchListener listener);
}
