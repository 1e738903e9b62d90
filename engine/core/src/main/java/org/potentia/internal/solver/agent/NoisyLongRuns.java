package org.potentia.internal.solver.agent;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.LongRunShares;
import org.potentia.internal.solver.policy.Distribution;

/**
 * Answers a sample's questions about the long run from {@link LongRunShares} of its whole vector,
 * where the agent {@linkplain Policies#takesEveryAction takes every action}.
 */
public final class NoisyLongRuns {
  /** The question that makes no state absorbing. The others are events' numbers. */
  static final int UNSTOPPED = -1;

  private final Policies policies;
  private final Structure structure;
  private final LaneType type;
  private final Distribution start;
  private final boolean applies;
  private final Int2ObjectOpenHashMap<LongRunShares> byQuestion = new Int2ObjectOpenHashMap<>();

  /** The questions that have been solved for the vector in hand, counted from UNSTOPPED. */
  private final BitSet solved = new BitSet();

  private int lane;
  private long undecided;

  /** For play in this model, which may not be the one that the agent plans in. */
  public NoisyLongRuns(Policies policies, Structure structure, Distribution start) {
    this.policies = policies;
    this.structure = structure;
    this.start = start;
    type = policies.batch.plan().type();
    applies = policies.takesEveryAction() && structure.equals(policies.batch.problem().structure());
  }

  /** Each batch's lanes must be taken up in turn, from the first. */
  public void takeUp(int next) {
    lane = next;
    if (applies && lane % type.lanes() == 0) {
      solved.clear();
      undecided = policies.undecided();
    }
  }

  /**
   * Adds the long-run shares, or returns false with nothing done. A question's stops and kinds must
   * be the same each time.
   *
   * @param events how many questions there are of this one's sort
   */
  boolean find(
      int question, int events, IntPredicate stops, IntToLongFunction kinds, Distribution out) {
    if (!applies || (undecided >>> lane & 1) != 0) {
      return false;
    }
    LongRunShares shares = byQuestion.get(question);
    if (shares == null) {
      shares = new LongRunShares(structure, type, start, stops, kinds, events);
      byQuestion.put(question, shares);
    }
    if (!solved.get(question - UNSTOPPED)) {
      shares.follow(policies.policy(lane / type.lanes()));
      solved.set(question - UNSTOPPED);
    }
    return shares.addTo(out, lane % type.lanes(), policies.relativeError());
  }
}
