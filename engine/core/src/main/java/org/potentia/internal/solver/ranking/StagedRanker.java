package org.potentia.internal.solver.ranking;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * The stages of every ranking: first in all lanes at once, and then each sample that is still
 * contested alone, unless its rewards have come up before.
 */
public abstract class StagedRanker implements Ranker {
  protected final Batch batch;
  protected final Problem problem;
  protected final Structure structure;
  protected final Mdp mdp;
  protected final ExactRewards rewards;
  protected final Lookahead lookahead;
  protected final double inputError;

  private final KnownRankings known;
  private long firstSample;

  /** The lanes of this batch that {@link #faithful(long)} has looked at, and those that passed. */
  private long checked;

  private long faithful;
  private @Nullable ExactRanking exact;
  private @Nullable RewardLevels levels;
  private @Nullable RewardSequences sequences;

  protected StagedRanker(Batch batch, ExactRewards rewards) {
    this.batch = batch;
    this.problem = batch.problem();
    this.structure = problem.structure();
    this.mdp = structure.mdp();
    this.rewards = rewards;
    this.lookahead = new Lookahead(structure, batch.values());
    this.inputError = InputError.of(problem, rewards);
    this.known = new KnownRankings(problem, rewards);
  }

  /** Ranks all lanes as far as bounds allow, and returns those that are still contested. */
  protected abstract long rankInLanes(int lanes, long[] sure, long[] possible);

  /** Ranks one contested lane as far as it can. Returns whether the calls may be remembered. */
  protected abstract boolean rankAlone(ExactVector sample, int lane, long[] sure, long[] possible);

  @Override
  public final void rank(long firstSample, int lanes, long[] sure, long[] possible) {
    this.firstSample = firstSample;
    checked = 0;
    faithful = 0;
    for (long open = rankInLanes(lanes, sure, possible); open != 0; open &= open - 1) {
      int lane = Long.numberOfTrailingZeros(open);
      if (!known.recall(firstSample + lane, lane, sure, possible)
          && rankAlone(rewards.sample(firstSample + lane), lane, sure, possible)) {
        known.remember(lane, sure);
      }
    }
  }

  /**
   * In a deterministic model, finds those of some lanes whose possible moves are tied and that then
   * pass a test. Makes their moves sure, and returns the other lanes.
   */
  protected final long settleTies(long lanes, long[] sure, long[] possible, IntPredicate test) {
    if (lanes == 0 || !mdp.isDeterministic()) {
      return lanes;
    }
    sequences().follow(lanes, possible);
    long tied = 0;
    for (long rest = faithful(lanes); rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      tied |= sequences().areTied(lane) && test.test(lane) ? 1L << lane : 0;
    }
    makeSure(tied, sure, possible);
    return lanes & ~tied;
  }

  /** In these lanes, makes the sure choices the possible ones. */
  protected static void makeSure(long lanes, long[] sure, long[] possible) {
    for (int choice = 0; choice < sure.length; choice++) {
      sure[choice] = (sure[choice] & ~lanes) | (possible[choice] & lanes);
    }
  }

  protected final RewardLevels levels() {
    if (levels == null) {
      levels = new RewardLevels(batch, rewards);
    }
    return levels;
  }

  /** Turns the {@link #levels} to a lane, and returns whether they are those of its sample. */
  protected final boolean hasLevels(int lane) {
    return levels().find(lane)
        && (!mayRoundAlike() || levels().areExact(rewards.sample(firstSample + lane)));
  }

  /** Those of some lanes in which equal doubles of discrete rewards stand for equal rewards. */
  protected final long faithful(long lanes) {
    if (!mayRoundAlike()) {
      return lanes;
    }
    for (long rest = lanes & ~checked; rest != 0; rest &= rest - 1) {
      faithful |= hasLevels(Long.numberOfTrailingZeros(rest)) ? Long.lowestOneBit(rest) : 0;
    }
    checked |= lanes;
    return lanes & faithful;
  }

  /** Different mixtures of discrete rewards, as beliefs have, can round to one double. */
  private boolean mayRoundAlike() {
    return rewards.discrete() && rewards.error() > 0;
  }

  protected final RewardSequences sequences() {
    if (sequences == null) {
      sequences = new RewardSequences(batch, rewards);
    }
    return sequences;
  }

  protected final ExactRanking exact() {
    if (exact == null) {
      exact = new ExactRanking(structure, problem.gamma());
    }
    return exact;
  }
}
