package org.potentia.internal.estimate;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;

/**
 * Measures every state of a large model. A run starts with small blocks, several to a batch, and a
 * pass over memory for each would take longer than solving. This takes one pass for the batch.
 */
public final class ManyStatesEvaluator extends PowerEvaluator {
  private static final int LEAST_STATES = 20_000;

  public ManyStatesEvaluator(RewardSource source, Plan plan) {
    super(source, plan);
  }

  public static boolean suits(Problem problem) {
    return problem.mdp().stateCount() >= LEAST_STATES && problem.dividesByGamma();
  }

  @Override
  public boolean tallyBlocks(int size, Tally tally) {
    LaneArray values = batch().values();
    LaneArray rewards = batch().rewards();
    int[] stateOfRow = batch().problem().structure().stateOfRow();
    double gamma = batch().problem().gamma();
    int width = values.width();
    for (int row = 0; row < stateOfRow.length; row++) {
      double valueSum = 0;
      double valueSquares = 0;
      double powerSum = 0;
      double powerSquares = 0;
      double value = 0;
      double reward = 0;
      for (int lane = 0; lane < width; lane++) {
        value += values.get(row, lane);
        reward += rewards.get(row, lane);
        if (((lane + 1) & (size - 1)) == 0) {
          double power = value - (1 - gamma) * reward;
          valueSum += value;
          valueSquares += value * value;
          powerSum += power;
          powerSquares += power * power;
          value = 0;
          reward = 0;
        }
      }
      tally.addBlocks(stateOfRow[row], powerSum / gamma, powerSquares / (gamma * gamma), size);
      tally.addBlocks(stateOfRow.length + stateOfRow[row], valueSum, valueSquares, size);
    }
    tally.countBlocks(width / size, size);
    return true;
  }
}
