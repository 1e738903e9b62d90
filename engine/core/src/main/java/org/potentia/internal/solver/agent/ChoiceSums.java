package org.potentia.internal.solver.agent;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.model.Mdp;

/** Each choice's probability under an agent's {@link Policies}, summed over samples. */
public final class ChoiceSums {
  private final Policies policies;
  private final Mdp mdp;
  private final int lanes;
  private final RowKernel kernel;

  /** In the order of a {@link StochasticPolicy}'s entries. */
  private final double[] sums;

  /** By state, the samples in which its policy is unknown. */
  private final int[] undecided;

  private double error;

  public ChoiceSums(Policies policies) {
    LaneType type = policies.batch.plan().type();
    this.policies = policies;
    mdp = policies.mdp;
    lanes = type.lanes();
    kernel = RowKernel.of(type, lanes);
    sums = new double[StochasticPolicy.entry(mdp.choiceCount())];
    undecided = new int[mdp.stateCount()];
  }

  /** Adds a range of the batch's lanes. */
  public void add(int fromLane, int toLane) {
    for (int part = fromLane / lanes; part * lanes < toLane; part++) {
      int from = Math.max(0, fromLane - part * lanes);
      int to = Math.min(lanes, toLane - part * lanes);
      kernel.addSums(policies.policy(part).entries(), from, to, sums, 0);
    }
    long wanted = (-1L >>> -toLane) & (-1L << fromLane) & policies.undecided();
    for (int state = 0; wanted != 0 && state < undecided.length; state++) {
      undecided[state] += Long.bitCount(policies.undecided(state) & wanted);
    }
    error += (toLane - fromLane) * Math.min(1, policies.relativeError() + Problem.TALLY_ERROR);
  }

  /** Writes the sums by choice, and bounds on their errors, and starts again from zero. */
  public void drainTo(double[] target, int firstSum, int firstBound) {
    int entry = StochasticPolicy.entry(0);
    for (int state : policies.batch.problem().structure().stateOfRow()) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        target[firstSum + choice] = sums[entry++];
        target[firstBound + choice] = error + undecided[state];
      }
    }
    Arrays.fill(sums, 0);
    Arrays.fill(undecided, 0);
    error = 0;
  }
}
