package org.potentia.estimate;

import java.util.Arrays;

/**
 * Counts the samples in which each choice is optimal. These are a job's first quantities: for every
 * choice whether it surely is, and then for every choice whether it possibly is.
 */
public final class OptimalCounts {
  /** Sure samples in the low half, possible ones in the high: a block has under 2^15. */
  private final int[] counts;

  public OptimalCounts(int choices) {
    counts = new int[choices];
  }

  /** A choice's optimality probability. Its interval covers the undecided calls. */
  public static Interval probability(Means means, int choices, int choice) {
    return Interval.between(means.ofProbability(choice), means.ofProbability(choices + choice));
  }

  /** The largest share of undecided calls. */
  public static double mostUndecided(Tally tally, int choices) {
    double undecided = 0;
    for (int choice = 0; choice < choices; choice++) {
      undecided = Math.max(undecided, tally.mean(choices + choice) - tally.mean(choice));
    }
    return undecided;
  }

  /** Adds a range of a batch's lanes, from a bit for each lane by choice. */
  public void add(long[] sure, long[] possible, int fromLane, int toLane) {
    long lanes = (-1L >>> -toLane) & (-1L << fromLane);
    for (int choice = 0; choice < sure.length; choice++) {
      counts[choice] +=
          Long.bitCount(sure[choice] & lanes) + (Long.bitCount(possible[choice] & lanes) << 16);
    }
  }

  /** Writes the counts, and starts again from zero. */
  public void drainTo(double[] sums) {
    for (int choice = 0; choice < counts.length; choice++) {
      sums[choice] = counts[choice] & 0xFFFF;
      sums[counts.length + choice] = counts[choice] >>> 16;
    }
    Arrays.fill(counts, 0);
  }
}
