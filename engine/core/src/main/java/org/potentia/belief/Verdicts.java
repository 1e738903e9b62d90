package org.potentia.belief;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.potentia.solver.Problem;

/**
 * Which of the roots' choices are optimal, for a batch of samples: a bit for each lane, by choice.
 * Where the two sets differ, the call is undecided.
 */
final class Verdicts {
  /** Where the choice is proven optimal. */
  final long[] sure;

  /** Where it is not proven worse than another. */
  final long[] possible;

  private final Roots roots;
  private final int[] equivalence;

  /** Takes {@link Roots#equivalence}: choices that are worth the same, however wide the bounds. */
  Verdicts(Roots roots, int[] equivalence) {
    this.roots = roots;
    this.equivalence = equivalence;
    sure = new long[roots.choiceCount()];
    possible = sure.clone();
  }

  /** Makes every choice possible, and none sure. */
  void reset() {
    Arrays.fill(sure, 0);
    Arrays.fill(possible, -1);
  }

  boolean isUndecided(int root, int lane) {
    long lanes = 0;
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      lanes |= possible[choice] & ~sure[choice];
    }
    return (lanes >>> lane & 1) != 0;
  }

  /** Rules out each choice whose upper bound is more than a tie below a possible one's lower. */
  void eliminate(int root, int lane, IntToDoubleFunction lower, IntToDoubleFunction upper) {
    double bar = Double.NEGATIVE_INFINITY;
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      if (isPossible(choice, lane)) {
        bar = Math.max(bar, lower.applyAsDouble(choice) - Problem.TIE);
      }
    }
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      if (upper.applyAsDouble(choice) < bar) {
        possible[choice] &= ~(1L << lane);
      }
    }
  }

  /** Confirms each possible choice whose lower bound ties or beats its possible rivals' upper. */
  void confirm(int root, int lane, IntToDoubleFunction lower, IntToDoubleFunction upper) {
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      boolean best = isPossible(choice, lane);
      for (int rival = roots.firstChoice(root); best && rival < roots.endChoice(root); rival++) {
        best =
            equivalence[rival] == equivalence[choice]
                || !isPossible(rival, lane)
                || lower.applyAsDouble(choice) >= upper.applyAsDouble(rival) - Problem.TIE;
      }
      sure[choice] |= best ? 1L << lane : 0;
    }
  }

  /** Confirms the possible choices if they are all equivalent. */
  void confirmUnrivalled(int root, int lane) {
    confirm(root, lane, _ -> 0, _ -> 1);
  }

  /** Confirms all possible choices, which are known to tie. */
  void confirmAll(int root, int lane) {
    confirm(root, lane, _ -> 0, _ -> 0);
  }

  boolean isPossible(int choice, int lane) {
    return (possible[choice] >>> lane & 1) != 0;
  }
}
