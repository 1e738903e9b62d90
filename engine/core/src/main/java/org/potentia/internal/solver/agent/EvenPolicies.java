package org.potentia.internal.solver.agent;

import org.potentia.solver.catalogue.Solvers;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.exact.ExactRewards;

/** Picks evenly among a {@link Ranker}'s best actions, and with some chance among all. */
public final class EvenPolicies extends Policies {
  private final Ranker ranker;
  private final double epsilon;
  private final boolean needsValues;
  private final long[] sure;
  private final long[] possible;

  EvenPolicies(Batch batch, Ranker ranker, double epsilon, boolean needsValues) {
    super(batch);
    this.ranker = ranker;
    this.epsilon = epsilon;
    this.needsValues = needsValues;
    sure = new long[mdp.choiceCount()];
    possible = sure.clone();
  }

  static EvenPolicies optimal(Batch batch, ExactRewards rewards, double epsilon) {
    return new EvenPolicies(batch, Solvers.ranker(batch, rewards), epsilon, true);
  }

  @Override
  public boolean needsValues() {
    return needsValues;
  }

  @Override
  public void find(long firstSample, int lanes) {
    ranker.rank(firstSample, lanes, sure, possible);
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
    long open = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      open |= possible[choice] ^ sure[choice];
    }
    return epsilon == 1 ? 0 : open;
  }

  @Override
  public StochasticPolicy policy(int part) {
    part(part).splitTies(mdp, possible, part * batch.plan().type().lanes(), epsilon);
    return part(part);
  }
}
