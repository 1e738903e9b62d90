package org.potentia.internal.lanes;

/**
 * Divides the sample indices into blocks that are independent of each other. Stratification acts
 * within a block, and standard errors come from the spread between blocks.
 *
 * <p>Blocks start as single samples and double in size every sixteen blocks, so any run spans many.
 * A block's size is a power of two, and divides the index at which it starts.
 */
public final class SampleBlocks {
  public static final int LARGEST = 1024;

  private static final int PER_DOUBLING = 16;

  private SampleBlocks() {}

  /** The size of the block that holds the sample. */
  public static int size(long sample) {
    return Math.clamp(Long.highestOneBit(sample) / PER_DOUBLING, 1, LARGEST);
  }

  /** The first sample of the block that holds the sample. */
  public static long start(long sample) {
    return sample & -size(sample);
  }

  /** The first sample of the next block. */
  public static long end(long sample) {
    return start(sample) + size(sample);
  }
}
