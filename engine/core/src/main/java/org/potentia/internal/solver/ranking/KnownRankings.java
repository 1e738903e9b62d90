package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Ranker;

/**
 * One thread's access to the optimal actions under rewards that have come up before. Discrete
 * rewards repeat, as {@code one_state}'s soon do, and theirs are the slow calls.
 */
public final class KnownRankings {
  /** For all of a model's discounts and threads. Once it is spent, no more are kept. */
  private static final long BYTES = 32 << 20;

  private static final int BYTES_PER_ENTRY = 100;

  private record Key(double gamma, boolean averageOptimal, long rewardsHash) {}

  /** A bit for each choice. */
  private record Shared(Map<Key, long[]> rankings) {}

  private final Problem problem;
  private final ExactRewards rewards;
  private final Map<Key, long[]> rankings;
  private final int words;
  private long hash;

  public KnownRankings(Problem problem, ExactRewards rewards) {
    this.problem = problem;
    this.rewards = rewards;
    this.words = Math.ceilDiv(problem.mdp().choiceCount(), Long.SIZE);
    this.rankings =
        problem
            .structure()
            .once(Shared.class, Shared.class, () -> new Shared(new ConcurrentHashMap<>()))
            .rankings;
  }

  /** Sets the lane's bits and returns true, if the sample's rewards are known. */
  public boolean recall(long sample, int lane, long[] sure, long[] possible) {
    if (!rewards.discrete()) {
      return false;
    }
    IntFunction<Long> residues = rewards.sample(sample).in(RESIDUES);
    hash = 0;
    for (int state = 0; state < problem.mdp().stateCount(); state++) {
      hash += HashCommon.murmurHash3(residues.apply(state) ^ HashCommon.mix(state + 1L));
    }
    long[] optimal = rankings.get(key());
    for (int choice = 0; optimal != null && choice < sure.length; choice++) {
      boolean marked = (optimal[choice / Long.SIZE] >>> choice & 1) != 0;
      sure[choice] = Ranker.withLane(sure[choice], lane, marked);
      possible[choice] = Ranker.withLane(possible[choice], lane, marked);
    }
    return optimal != null;
  }

  /** Keeps the lane's calls, all decided, for the rewards that were last not recalled. */
  public void remember(int lane, long[] sure) {
    if (rewards.discrete()
        && rankings.size() < BYTES / ((long) Long.BYTES * words + BYTES_PER_ENTRY)) {
      long[] optimal = new long[words];
      for (int choice = 0; choice < sure.length; choice++) {
        optimal[choice / Long.SIZE] |= (sure[choice] >>> lane & 1) << choice;
      }
      rankings.put(key(), optimal);
    }
  }

  private Key key() {
    return new Key(problem.gamma(), problem.averageOptimal(), hash);
  }
}
