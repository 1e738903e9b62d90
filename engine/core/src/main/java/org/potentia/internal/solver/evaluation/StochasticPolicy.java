package org.potentia.internal.solver.evaluation;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.potentia.internal.lanes.ArrayKernel;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** A probability for each of one agent's choices, in each lane of one vector. */
public final class StochasticPolicy {
  /** The entry that holds 1, for products that do not depend on this policy. */
  static final int ONE = 0;

  /** After {@link #ONE}, the choices of each of a batch's rows in turn. */
  final LaneArray probabilities;

  private final int[] stateOfRow;

  /** By row, and then the total. */
  private final int[] firstChoice;

  StochasticPolicy(int[] stateOfRow, int[] firstChoice, LaneType type) {
    this.stateOfRow = stateOfRow;
    this.firstChoice = firstChoice;
    this.probabilities = new LaneArray(type, entry(firstChoice[stateOfRow.length]), type.lanes());
    ResponseArrays.fill(probabilities, ONE, 1);
  }

  /** A policy for an MDP, which has yet to be set. */
  public static StochasticPolicy blank(Structure structure, LaneType type) {
    int[] stateOfRow = structure.stateOfRow();
    int[] firstChoice = new int[stateOfRow.length + 1];
    MarkovGame game = MarkovGame.of(structure.mdp());
    for (int row = 0; row < stateOfRow.length; row++) {
      firstChoice[row + 1] = firstChoice[row] + game.actionsH(stateOfRow[row]);
    }
    return new StochasticPolicy(stateOfRow, firstChoice, type);
  }

  /** Another for the same agent. */
  public StochasticPolicy blank() {
    return new StochasticPolicy(stateOfRow, firstChoice, probabilities.type());
  }

  /** Where a choice's probability lies. */
  static int entry(int choice) {
    return choice + 1;
  }

  /** Picks evenly among the choices in a {@link Ranker}'s masks, from one of their lanes on. */
  public void splitTies(Mdp mdp, long[] masks, int firstLane) {
    for (int row = 0; row < stateOfRow.length; row++) {
      int shift = mdp.firstChoice(stateOfRow[row]) - firstChoice[row];
      for (int lane = 0; lane < probabilities.width(); lane++) {
        long bit = 1L << (firstLane + lane);
        splitTies(row, lane, choice -> (masks[choice + shift] & bit) != 0);
      }
    }
  }

  void splitTies(int row, int lane, IntPredicate isBest) {
    int tied = 0;
    for (int choice = firstChoice[row]; choice < firstChoice[row + 1]; choice++) {
      tied += isBest.test(choice) ? 1 : 0;
    }
    for (int choice = firstChoice[row]; choice < firstChoice[row + 1]; choice++) {
      probabilities.set(entry(choice), lane, isBest.test(choice) ? 1.0 / tied : 0);
    }
  }

  /** One lane's probabilities, by state and action. */
  public double[][] lane(int lane) {
    double[][] policy = new double[stateOfRow.length][];
    for (int row = 0; row < stateOfRow.length; row++) {
      int first = entry(firstChoice[row]);
      policy[stateOfRow[row]] = new double[firstChoice[row + 1] - firstChoice[row]];
      Arrays.setAll(policy[stateOfRow[row]], action -> probabilities.get(first + action, lane));
    }
    return policy;
  }

  public void copyFrom(StochasticPolicy source) {
    probabilities.copyFrom(source.probabilities);
  }

  /** A bit for each lane in which the policies differ. */
  public long differences(StochasticPolicy other) {
    return ArrayKernel.of(probabilities.type()).differences(probabilities, other.probabilities);
  }
}
