package org.potentia.internal.solver.evaluation;

import java.util.function.IntPredicate;
import org.potentia.internal.lanes.ArrayKernel;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** A probability for each of one agent's choices, in each lane of one vector. */
public final class StochasticPolicy {
  /** In doubles, a bound on the relative error of each exponential in {@link #softmax}. */
  public static final double EXP_ERROR = 0x1p-39;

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
    return new StochasticPolicy(structure.stateOfRow(), firstChoices(structure), type);
  }

  /** By row, and then the total. */
  static int[] firstChoices(Structure structure) {
    int[] stateOfRow = structure.stateOfRow();
    int[] firstChoice = new int[stateOfRow.length + 1];
    Mdp mdp = structure.mdp();
    for (int row = 0; row < stateOfRow.length; row++) {
      int state = stateOfRow[row];
      firstChoice[row + 1] = firstChoice[row] + mdp.endChoice(state) - mdp.firstChoice(state);
    }
    return firstChoice;
  }

  /** Another for the same agent. */
  public StochasticPolicy blank() {
    return new StochasticPolicy(stateOfRow, firstChoice, probabilities.type());
  }

  /** Where a choice's probability lies. */
  public static int entry(int choice) {
    return choice + 1;
  }

  /** The probabilities, by {@link #entry}. Choices are counted through the rows in turn. */
  public LaneArray entries() {
    return probabilities;
  }

  /**
   * Picks evenly among the choices in a {@link Ranker}'s masks, from one of their lanes on; but
   * with probability epsilon, evenly among all.
   */
  public void splitTies(Mdp mdp, long[] masks, int firstLane, double epsilon) {
    PolicyKernel.of(probabilities.type())
        .splitTies(mdp, stateOfRow, masks, firstLane, epsilon, probabilities);
  }

  /**
   * Picks with probability ∝ exp(scale × expected next value), by one vector of each row of the
   * values. No probability falls below about 1e-290.
   */
  public void softmax(Structure structure, LaneArray values, int part, double scale) {
    PolicyKernel.of(probabilities.type()).softmax(structure, values, part, scale, probabilities);
  }

  /**
   * Picks the first choice with the best expected next value, and gives each row's as {@code next}.
   * The present choice has a head start that keeps rounding from changing it.
   */
  public void improve(Structure structure, LaneArray values, LaneArray next) {
    PolicyKernel.of(probabilities.type()).improve(structure, values, probabilities, next);
  }

  /** Leaves no present choice, so that no sample depends on an earlier one. */
  public void clear() {
    probabilities.clear();
    ResponseArrays.fill(probabilities, ONE, 1);
  }

  /** Sets one lane's probabilities, by the MDP's choices. */
  public void setLane(Mdp mdp, int lane, double[] byChoice) {
    int entry = entry(0);
    for (int state : stateOfRow) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        probabilities.set(entry++, lane, byChoice[choice]);
      }
    }
  }

  /** Writes one lane's probabilities for a row's actions. */
  public void read(int row, int lane, double[] byAction) {
    for (int choice = firstChoice[row]; choice < firstChoice[row + 1]; choice++) {
      byAction[choice - firstChoice[row]] = probabilities.get(entry(choice), lane);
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
      policy[stateOfRow[row]] = new double[firstChoice[row + 1] - firstChoice[row]];
      read(row, lane, policy[stateOfRow[row]]);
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
