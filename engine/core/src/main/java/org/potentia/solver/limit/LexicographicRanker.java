package org.potentia.solver.limit;

import static org.potentia.solver.limit.Calls.DOUBTFUL;
import static org.potentia.solver.limit.Calls.LEVEL;
import static org.potentia.solver.limit.Calls.WORSE;

import java.util.Arrays;
import org.potentia.solver.Batch;

/**
 * The order at γ = 0: by the expected reward at the next step, then at the one after, and so on.
 */
final class LexicographicRanker extends LimitRanker {
  private final Calls calls = new Calls(mdp);
  private final Repeats repeats = new Repeats(mdp.stateCount());
  private final double[] byAction = new double[mdp.mostChoices()];

  /** The roundings of one expectation, of its probabilities too. */
  private final double stepError = (batch.problem().structure().longestChoice() + 8) * 0x1p-53;

  /** Each state's one level choice; -1 while it has several. */
  private final int[] winner = new int[mdp.stateCount()];

  private final double[] spare = new double[mdp.stateCount()];

  LexicographicRanker(Batch batch) {
    super(batch);
  }

  @Override
  Calls calls() {
    return calls;
  }

  @Override
  boolean call(int lane, double[] rewards) {
    calls.open();
    Arrays.fill(winner, -1);
    double[] expected = rewards;
    double[] next = spare;
    boolean contested = true;
    for (int step = 0; contested && !repeats.isSpent(expected, step); step++) {
      contested = false;
      for (int state = 0; state < winner.length; state++) {
        if (winner[state] >= 0) {
          next[state] = mdp.expectation(winner[state], expected);
        } else {
          next[state] = narrow(state, expected, 2 * (step + 1) * stepError);
          contested |= winner[state] < 0;
        }
      }
      double[] newest = next;
      next = expected;
      expected = newest;
    }
    return true;
  }

  /**
   * Drops the state's choices that fall behind in this term, and returns the best. No reward is
   * negative, so errors are relative, and even a tiny chance of a reward counts.
   */
  private double narrow(int state, double[] expected, double error) {
    int first = mdp.firstChoice(state);
    double best = 0;
    for (int choice = first; choice < mdp.endChoice(state); choice++) {
      if (calls.calls[choice] == LEVEL) {
        byAction[choice - first] = mdp.expectation(choice, expected);
        best = Math.max(best, byAction[choice - first]);
      }
    }
    int level = 0;
    int last = -1;
    for (int choice = first; choice < mdp.endChoice(state); choice++) {
      if (calls.calls[choice] == LEVEL) {
        double behind = best - byAction[choice - first];
        if (behind <= error * best) {
          level++;
          last = choice;
        } else {
          calls.calls[choice] = behind > 2 * error * best ? WORSE : DOUBTFUL;
        }
      }
    }
    winner[state] = level == 1 ? last : -1;
    return best;
  }
}
