package org.potentia.internal.solver.agent;

import java.util.Optional;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.solver.catalogue.Solvers;

/** Picks evenly among a {@link Ranker}'s best actions, and with some chance among all. */
final class EvenPolicies extends Policies {
  private final Ranker ranker;
  private final double epsilon;
  private final boolean isOptimal;
  private final long[] sure;
  private final long[] possible;

  /** A bit for each part whose policy is that of the last {@link #find}. */
  private long filled;

  EvenPolicies(Batch batch, Ranker ranker, double epsilon, boolean isOptimal) {
    super(batch);
    this.ranker = ranker;
    this.epsilon = epsilon;
    this.isOptimal = isOptimal;
    sure = new long[mdp.choiceCount()];
    possible = sure.clone();
  }

  static EvenPolicies optimal(Batch batch, ExactRewards rewards, double epsilon) {
    return new EvenPolicies(batch, Solvers.ranker(batch, rewards), epsilon, true);
  }

  @Override
  public boolean needsValues() {
    return isOptimal;
  }

  @Override
  boolean takesEveryAction() {
    return epsilon > 0;
  }

  @Override
  public void find(long firstSample, int lanes) {
    ranker.rank(firstSample, lanes, sure, possible);
    filled = 0;
  }

  @Override
  public boolean read(int state, int lane, double[] probabilities) {
    int first = mdp.firstChoice(state);
    int actions = mdp.endChoice(state) - first;
    long best = 0;
    long open = 0;
    for (int action = 0; action < actions; action++) {
      best += possible[first + action] >>> lane & 1;
      open |= possible[first + action] ^ sure[first + action];
    }
    double share = (1 - epsilon) / (double) best;
    double stray = epsilon / actions;
    for (int action = 0; action < actions; action++) {
      probabilities[action] = stray + share * (double) (possible[first + action] >>> lane & 1);
    }
    return (open >>> lane & 1) == 0 || epsilon == 1;
  }

  @Override
  public double relativeError() {
    return 0x1p-50;
  }

  @Override
  public long undecided(int state) {
    return undecided(mdp.firstChoice(state), mdp.endChoice(state));
  }

  @Override
  public long undecided() {
    return undecided(0, sure.length);
  }

  private long undecided(int from, int to) {
    long open = 0;
    for (int choice = from; choice < to; choice++) {
      open |= possible[choice] ^ sure[choice];
    }
    return epsilon == 1 ? 0 : open;
  }

  @Override
  public Optional<Ranker> optimalRanker() {
    Ranker found =
        (_, _, sureCalls, possibleCalls) -> {
          System.arraycopy(sure, 0, sureCalls, 0, sure.length);
          System.arraycopy(possible, 0, possibleCalls, 0, possible.length);
        };
    return isOptimal ? Optional.of(found) : Optional.empty();
  }

  @Override
  public StochasticPolicy policy(int part) {
    if ((filled >>> part & 1) == 0) {
      part(part).splitTies(mdp, possible, part * batch.plan().type().lanes(), epsilon);
      filled |= 1L << part;
    }
    return part(part);
  }
}
