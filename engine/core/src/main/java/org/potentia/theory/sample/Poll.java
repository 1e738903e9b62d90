package org.potentia.theory.sample;

import java.util.Optional;
import org.potentia.theory.vote.Vote;

/**
 * An orbit's vote, or an estimate of it.
 *
 * @param vote of the members that were judged
 * @param undecided members judged without a result, which are not in the vote
 * @param orbitSize {@link Long#MAX_VALUE} if too large to count
 * @param exact whether every member was judged, with ties decided exactly
 * @param fold the n of the n-fold claim
 * @param low with {@code high}, bounds on the {@link #lead} of the whole orbit; at 95% if sampled
 * @param high the upper one
 */
public record Poll(
    Vote vote, long undecided, long orbitSize, boolean exact, int fold, double low, double high) {
  public static Poll exact(Vote vote, int fold) {
    double lead = lead(vote, 0, fold);
    return new Poll(vote, 0, vote.members(), true, fold, lead, lead);
  }

  /** The {@link #lead()} of a vote, beside which so many members are undecided. */
  public static double lead(Vote vote, long undecided, int fold) {
    return ((double) vote.greater() - (double) fold * (double) vote.less())
        / (double) (vote.members() + undecided);
  }

  /** The share of members won, less {@code fold} times the share lost. */
  public double lead() {
    return lead(vote, undecided, fold);
  }

  public long judged() {
    return vote.members() + undecided;
  }

  public boolean isSampled() {
    return judged() < orbitSize;
  }

  /** Whether the first side wins {@code fold} times as many as it loses; empty if that is open. */
  public Optional<Boolean> wins() {
    return low >= 0 || high < 0 ? Optional.of(low >= 0) : Optional.empty();
  }
}
