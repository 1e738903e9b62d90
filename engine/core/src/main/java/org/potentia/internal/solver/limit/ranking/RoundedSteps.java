package org.potentia.internal.solver.limit.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;
import static org.potentia.internal.solver.limit.series.ActionStatus.DOUBTFUL;
import static org.potentia.internal.solver.limit.series.ActionStatus.LEVEL;
import static org.potentia.internal.solver.limit.series.ActionStatus.WORSE;

import java.util.Arrays;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Modular;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.ranking.ExactMdp;

/**
 * Steps in doubles, which may leave calls in doubt. The same sums in {@link Modular} arithmetic
 * tell which choices are exactly level.
 */
final class RoundedSteps extends Steps {
  private final ExactRewards rewards;
  private final double[] byAction = new double[mdp.mostChoices()];

  /** The roundings of one expectation, of its probabilities too. */
  private final double stepError =
      mdp.isDeterministic() ? 0 : structure.longestChoice() * 0x1p-53 + structure.fractionError();

  private final boolean[] contested = new boolean[held.length];

  /** Where a call is in doubt, later rewards are NaN. That puts in doubt whatever turns on them. */
  private final boolean[] doubted = new boolean[held.length];

  private final double[] earlier = new double[held.length];
  private double[] expected = new double[held.length];
  private double[] next = new double[held.length];
  private final ExactMdp<Long> residues = ExactMdp.of(structure, RESIDUES);
  private final Long[] exactEarlier = new Long[held.length];
  private Long[] exact = new Long[held.length];
  private Long[] exactNext = new Long[held.length];

  RoundedSteps(Structure structure, ActionStatus status, int[] held, ExactRewards rewards) {
    super(structure, status, held);
    this.rewards = rewards;
  }

  /** Makes the status. */
  void rank(double[] rounded, ExactVector sample) {
    status.open();
    Arrays.fill(contested, true);
    Arrays.fill(doubted, false);
    expected = rounded;
    Arrays.setAll(exact, sample.in(RESIDUES));
    for (int step = 0; step < held.length; step++) {
      if (recurs(step)) {
        // Doubles also recur where a difference is still on its way, too small to show.
        if (status.hasDoubt() || !(Arrays.equals(exact, exactEarlier) || areTied(sample))) {
          doubtLevelRivals();
        }
        return;
      }
      if (!narrowAll(2 * (step + 1) * stepError + ExactRewards.RELATIVE_ERROR)) {
        return;
      }
      if (step == lateStep() && status.hasDoubt()) {
        doubtLevelRivals();
        return;
      }
      if (step == lateStep() && areTied(sample)) {
        return;
      }
      advance();
    }
  }

  /** Whether the vector has come up before (Brent, 1980), so that more steps would show nothing. */
  private boolean recurs(int step) {
    boolean recurs =
        mdp.isDeterministic()
            ? step > 0 && Arrays.equals(exact, exactEarlier)
            : step > structure.layout().diameter && Arrays.equals(expected, earlier);
    if (!recurs && Integer.bitCount(step) <= 1) {
      System.arraycopy(expected, 0, earlier, 0, earlier.length);
      System.arraycopy(exact, 0, exactEarlier, 0, exact.length);
    }
    return recurs;
  }

  /** Leaves them to an exact ranking. After a doubt, not even an elimination proves them tied. */
  private void doubtLevelRivals() {
    for (int state = 0; state < held.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (status.calls[choice] == LEVEL && choice != held[state]) {
          status.calls[choice] = DOUBTFUL;
        }
      }
    }
  }

  /** Finds the {@link #next} step's rewards, and returns whether some state is still contested. */
  private boolean narrowAll(double error) {
    boolean any = false;
    for (int state = 0; state < held.length; state++) {
      if (contested[state]) {
        next[state] = narrow(state, error);
        any |= contested[state];
      } else {
        next[state] = doubted[state] ? Double.NaN : mdp.expectation(held[state], expected);
      }
    }
    return any;
  }

  private void advance() {
    double[] newest = next;
    next = expected;
    expected = newest;
    Long[] exactNewest = exactNext;
    for (int state = 0; state < held.length; state++) {
      exactNewest[state] = residues.expectation(held[state], exact);
    }
    exactNext = exact;
    exact = exactNewest;
  }

  /**
   * Drops the state's choices that fall behind in this term, and returns the best. No reward is
   * negative, so errors are relative, and even a tiny chance of a reward counts.
   */
  private double narrow(int state, double error) {
    int first = mdp.firstChoice(state);
    double best = 0;
    for (int choice = first; choice < mdp.endChoice(state); choice++) {
      if (status.calls[choice] == LEVEL) {
        byAction[choice - first] = mdp.expectation(choice, expected);
        held[state] = byAction[choice - first] < best ? held[state] : choice;
        best = Math.max(best, byAction[choice - first]);
      }
    }
    int level = 0;
    for (int choice = first; choice < mdp.endChoice(state); choice++) {
      if (status.calls[choice] == LEVEL && choice != held[state]) {
        boolean behind =
            best - byAction[choice - first]
                > 2 * (error * best + rewards.error()) + ExactRewards.UNDERFLOW;
        status.calls[choice] =
            behind ? WORSE : isLevel(choice, held[state], best) ? LEVEL : DOUBTFUL;
        doubted[state] |= status.calls[choice] == DOUBTFUL;
        level += status.calls[choice] == LEVEL ? 1 : 0;
      }
    }
    contested[state] = level > 0 && !doubted[state];
    return best;
  }

  private boolean isLevel(int choice, int other, double best) {
    return !Double.isNaN(best)
        && residues.expectation(choice, exact).equals(residues.expectation(other, exact));
  }
}
