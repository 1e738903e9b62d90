package org.potentia.internal.estimate;

import org.potentia.model.BadInputException;

/** One thread's means to measure a {@link Job}'s samples, a batch at a time. */
public interface BatchEvaluator {
  /**
   * Draws and solves a batch. The results must depend on {@code firstSample} alone.
   *
   * @param lanes how many of its samples are wanted
   * @return a proven bound on the error of their POWER, in the sampler's units, apart from any that
   *     the job tallies as a quantity
   */
  double measure(long firstSample, int lanes);

  /** Adds a range of the batch's samples to the running sums. */
  void add(int fromLane, int toLane);

  /** Writes the running sum of each quantity, and starts again from zero. */
  void drainTo(double[] sums);

  /**
   * Adds the whole batch to the tally as blocks of this size, if it has a faster way than block by
   * block. Returns whether it did.
   */
  default boolean tallyBlocks(int size, Tally tally) {
    return false;
  }

  /** The passes over the model that all batches so far have taken together. */
  default double sweeps() {
    return Double.NaN;
  }

  /** Gives one of the batch's samples: its reward by state, and its POWER by row of the table. */
  default void readSample(int lane, double[] rewards, double[] power) {
    throw new BadInputException("--save-samples does not apply to this kind of run; drop it");
  }
}
