package org.potentia.internal.estimate;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.potentia.estimate.Interval;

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
    return Interval.between(means.ofProbability(choice), means.ofProbability(choices + choice))
        .undecidedBy(undecided(means.tally(), choices, choice) / 2);
  }

  /** The share of samples in which a choice is neither proven optimal nor proven not to be. */
  public static double undecided(Tally tally, int choices, int choice) {
    return tally.mean(choices + choice) - tally.mean(choice);
  }

  /** Tells of the undecided calls, if there are any. */
  public static List<String> notes(Tally tally, int choices, double gamma) {
    long count = IntStream.range(0, choices).filter(c -> undecided(tally, choices, c) > 0).count();
    return count == 0
        ? List.of()
        : List.of(
            String.format(
                Locale.ROOT,
                "at gamma %s, %d of %d actions could not be proven optimal or not in every sample;"
                    + " see the undecided column, which reaches %.3g%% of the samples. Those count"
                    + " by half in the estimate, so read low and high",
                gamma,
                count,
                choices,
                100 * mostUndecided(tally, choices)));
  }

  /** The largest share of undecided calls. */
  public static double mostUndecided(Tally tally, int choices) {
    double undecided = 0;
    for (int choice = 0; choice < choices; choice++) {
      undecided = Math.max(undecided, undecided(tally, choices, choice));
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
