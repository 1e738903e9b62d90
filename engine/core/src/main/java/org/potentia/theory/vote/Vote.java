package org.potentia.theory.vote;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Orbit;

/**
 * How the members of an orbit, or a sample of them, divide. {@link #of} and {@link #isAffordable}
 * are for the engine's own use.
 *
 * @param greater those under which the first side wins
 * @param less those under which it loses
 * @param equal ties, which abstain
 */
public record Vote(long greater, long less, long equal) {
  /** The most members that are judged one by one: 10!. */
  private static final long MAX_MEMBERS = 3_628_800;

  /** The most operations, by {@link ExactComparison#cost}, over all the members. */
  private static final long MAX_COST = 5_000_000_000L;

  /** Whether {@link #of} ends in seconds. */
  public static boolean isAffordable(ExactComparison comparison, Orbit orbit) {
    return orbit.size() <= MAX_MEMBERS && orbit.size() * comparison.cost() <= MAX_COST;
  }

  /** Judges every distinct rearrangement of a reward vector, on the caller's fork/join pool. */
  public static Vote of(ExactComparison comparison, double... reward) {
    Orbit orbit = Orbit.of(reward);
    long[] counts =
        LongStream.range(0, orbit.size())
            .parallel()
            .collect(
                () -> new long[3],
                (sums, rank) ->
                    sums[
                        1
                            - comparison
                                .judge(Orbit.rearranged(reward, orbit.member(rank)))
                                .sign()]++,
                (sums, more) -> Arrays.setAll(sums, i -> sums[i] + more[i]));
    return new Vote(counts[0], counts[2], counts[1]);
  }

  public long members() {
    return greater + less + equal;
  }
}
