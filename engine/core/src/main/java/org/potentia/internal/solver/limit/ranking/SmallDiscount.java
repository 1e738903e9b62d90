package org.potentia.internal.solver.limit.ranking;

import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.propagation.Propagation;
import org.potentia.internal.solver.ranking.DiscountedRanker;

/**
 * Ranks the moves of a deterministic model at γ = 0 in all lanes at once, if every reward is 0 or
 * 1. Below a discount of a half, one such reward outweighs all later ones, so the order is the
 * same.
 */
final class SmallDiscount {
  /** The nearer a half, the more steps a double holds. */
  private static final double GAMMA = 0.49;

  private final LaneArray rewards;
  private final Batch discounted;
  private final DiscountedRanker ranker;

  /** Takes discrete rewards. */
  SmallDiscount(Batch batch, ExactRewards exact) {
    Problem limit = batch.problem();
    // Propagation is exact whatever the tolerance.
    var problem = new Problem(limit.structure(), GAMMA, 1, limit.vectors(), true, false);
    rewards = batch.rewards();
    discounted = new Propagation().plan(problem).newBatch();
    // Any two rewards rank as exactly 0 and 1 do.
    ranker = new DiscountedRanker(discounted, new ExactRewards(exact.samples(), 0, true));
  }

  /** Whether it can rank the batch's first lanes. */
  boolean suits(int lanes) {
    boolean suits =
        discounted.plan().type() == rewards.type() && discounted.plan().width() >= rewards.width();
    for (int row = 0; suits && row < rewards.rows(); row++) {
      for (int lane = 0; lane < lanes; lane++) {
        double reward = rewards.get(row, lane);
        suits &= reward * (1 - reward) == 0;
      }
    }
    return suits;
  }

  /** Returns the lanes that are still contested, as where values underflow. */
  long rank(int lanes, long[] sure, long[] possible) {
    for (int part = 0; part < rewards.vectorsPerRow(); part++) {
      discounted.rewards().copyPart(rewards, part, part);
    }
    discounted.solve(lanes);
    return ranker.rankByValues(lanes, sure, possible);
  }
}
