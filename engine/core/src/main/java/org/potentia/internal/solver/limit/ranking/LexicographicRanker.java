package org.potentia.internal.solver.limit.ranking;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.ranking.IntegerProbabilities;

/**
 * The order at γ = 0: by the expected reward at the next step, then at the one after, and so on.
 */
final class LexicographicRanker extends LimitRanker {
  private final ActionStatus status = new ActionStatus(structure);
  private final int[] policy = new int[mdp.stateCount()];
  private @Nullable PartitionRefinement refinement;
  private final @Nullable SmallDiscount smallDiscount =
      mdp.isDeterministic() && rewards.discrete() ? new SmallDiscount(batch, rewards) : null;
  private @Nullable IntegerSteps integerSteps;
  private @Nullable RoundedSteps roundedSteps;

  LexicographicRanker(Batch batch, ExactRewards rewards) {
    super(batch, rewards);
  }

  @Override
  protected long rankInLanes(int lanes, long[] sure, long[] possible) {
    long all = -1L >>> -lanes;
    long contested =
        smallDiscount != null && smallDiscount.suits(lanes) && faithful(all) == all
            ? smallDiscount.rank(lanes, sure, possible)
            : rankByValues(lanes, sure, possible);
    if (contested == 0 || !mdp.isDeterministic()) {
      return contested;
    }
    long sorted = 0;
    for (long rest = contested; rest != 0; rest &= rest - 1) {
      int lane = Long.numberOfTrailingZeros(rest);
      if (hasLevels(lane)) {
        refinement = refinement == null ? new PartitionRefinement(structure) : refinement;
        refinement.rank(levels(), lane, possible);
        sorted |= 1L << lane;
      }
    }
    makeSure(sorted, sure, possible);
    return contested & ~sorted;
  }

  @Override
  int[] policy() {
    return policy;
  }

  @Override
  ActionStatus status() {
    return status;
  }

  @Override
  boolean call(int lane, double[] rounded, ExactVector sample) {
    if (IntegerProbabilities.of(structure).exist() && hasLevels(lane)) {
      if (integerSteps == null) {
        integerSteps = new IntegerSteps(structure, status, policy);
      }
      if (integerSteps.rank(levels(), sample)) {
        return true;
      }
    }
    if (roundedSteps == null) {
      roundedSteps = new RoundedSteps(structure, status, policy, rewards);
    }
    roundedSteps.rank(rounded, sample);
    return true;
  }
}
