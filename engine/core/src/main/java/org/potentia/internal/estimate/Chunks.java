package org.potentia.internal.estimate;

import org.potentia.internal.lanes.SampleBlocks;

/**
 * Ranges of samples made of whole blocks and whole batches. Their boundaries depend on neither the
 * threads nor the sample count.
 */
public final class Chunks {
  /** A chunk measures about this many numbers or more, so that handing it out costs nothing. */
  private static final int LEAST_NUMBERS = 1 << 16;

  private Chunks() {}

  /** The first sample of the chunk that holds the sample. */
  public static long start(Job job, long sample) {
    return sample & -size(job, sample);
  }

  /** The first sample of the next chunk. */
  public static long end(Job job, long sample) {
    return start(job, sample) + size(job, sample);
  }

  private static int size(Job job, long sample) {
    int least =
        Math.min(SampleBlocks.LARGEST, Integer.highestOneBit(LEAST_NUMBERS / job.quantities()));
    return Math.max(SampleBlocks.size(sample), Math.clamp(least, job.width(), job.piece()));
  }
}
