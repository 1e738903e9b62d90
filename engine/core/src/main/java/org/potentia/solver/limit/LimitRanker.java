package org.potentia.solver.limit;

import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;
import org.potentia.solver.Batch;
import org.potentia.solver.Lookahead;
import org.potentia.solver.Problem;
import org.potentia.solver.Ranker;

/**
 * Ranks actions at γ = 0 or 1, where the values are only the first term of a series. They settle
 * what they can in all lanes at once, and a subclass takes each lane that still has a contest.
 */
public abstract class LimitRanker implements Ranker {
  final Batch batch;
  final Mdp mdp;
  private final Lookahead lookahead;

  LimitRanker(Batch batch) {
    this.batch = batch;
    this.mdp = batch.problem().mdp();
    this.lookahead = new Lookahead(batch.problem().structure(), batch.values());
  }

  public static LimitRanker of(Batch batch) {
    return batch.problem().gamma() == 0
        ? new LexicographicRanker(batch)
        : new BlackwellRanker(batch);
  }

  abstract Calls calls();

  /** Makes the {@link #calls} for one lane, or returns false if it cannot. */
  abstract boolean call(int lane, double[] rewards);

  /** Comes before the calls for a batch's contested lanes, and returns those that remain. */
  long prepare(int lanes, double valueBound, long contested, long[] sure, long[] possible) {
    return contested;
  }

  @Override
  public final void rank(int lanes, long[] sure, long[] possible) {
    double valueBound = batch.valueBound();
    long contested = rankBy(batch.values(), valueBound, lanes, sure, possible);
    if (contested != 0) {
      contested = prepare(lanes, valueBound, contested, sure, possible);
    }
    for (; contested != 0; contested &= contested - 1) {
      int lane = Long.numberOfTrailingZeros(contested);
      if (call(lane, batch.problem().structure().byState(batch.rewards(), lane))) {
        calls().write(lane, sure, possible);
      }
    }
  }

  /** Ranks all lanes by one term, and returns those that still have a contest. */
  final long rankBy(LaneArray term, double error, int lanes, long[] sure, long[] possible) {
    // With this much doubt added, no tie in the term makes an action sure.
    lookahead.rank(term, error + Problem.TIE, lanes, sure, possible);
    return settleLoneChoices(sure, possible) & (-1L >>> -lanes);
  }

  /** Makes sure each choice that has only twins for rivals, and returns the lanes with others. */
  private long settleLoneChoices(long[] sure, long[] possible) {
    Calls calls = calls();
    long contested = 0;
    for (int state = 0; state < mdp.stateCount(); state++) {
      long one = 0;
      long several = 0;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        long alive = calls.original(choice) == choice ? possible[choice] : 0;
        several |= one & alive;
        one |= alive;
      }
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        sure[choice] = possible[choice] & ~several;
      }
      contested |= several;
    }
    return contested;
  }
}
