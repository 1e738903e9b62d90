package org.potentia.internal.belief.ranking;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.solver.Ranker;

/**
 * Which of the roots' choices are optimal, for a batch of samples: a bit for each lane, by choice.
 * Where the two sets differ, the call is undecided.
 */
public final class OptimalChoices {
  /** Where the choice is proven optimal. */
  public final long[] sure;

  /** Where it is not proven worse than another. */
  public final long[] possible;

  private final StartBeliefs roots;
  private final int[] equivalence;

  /** A relation between two choices. */
  interface Relation {
    boolean test(int choice, int other);
  }

  /**
   * Takes {@link StartBeliefs#equivalence}: choices that are worth the same, however wide the
   * bounds.
   */
  public OptimalChoices(StartBeliefs roots, int[] equivalence) {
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

  /** Rules out each choice whose upper bound is below a possible one's lower. */
  void eliminate(int root, int lane, IntToDoubleFunction lower, IntToDoubleFunction upper) {
    double bar = Double.NEGATIVE_INFINITY;
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      if (isPossible(choice, lane)) {
        bar = Math.max(bar, lower.applyAsDouble(choice));
      }
    }
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      if (upper.applyAsDouble(choice) < bar) {
        possible[choice] &= ~(1L << lane);
      }
    }
  }

  /** Confirms the possible choices if they are all equivalent. */
  void confirmUnrivalled(int root, int lane) {
    confirmTied(root, lane, (_, _) -> false);
  }

  /** Confirms the possible choices if they are all equivalent, or tied by the test. */
  void confirmTied(int root, int lane, Relation tied) {
    if (allRelated(root, lane, tied)) {
      for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
        sure[choice] |= possible[choice] & 1L << lane;
      }
    }
  }

  /** Whether each possible choice is equivalent to the first, or related to it by the test. */
  boolean allRelated(int root, int lane, Relation related) {
    int first = -1;
    for (int choice = roots.firstChoice(root); choice < roots.endChoice(root); choice++) {
      if (isPossible(choice, lane)) {
        first = first < 0 ? choice : first;
        if (equivalence[choice] != equivalence[first] && !related.test(choice, first)) {
          return false;
        }
      }
    }
    return true;
  }

  void decide(int choice, int lane, boolean optimal) {
    sure[choice] = Ranker.withLane(sure[choice], lane, optimal);
    possible[choice] = Ranker.withLane(possible[choice], lane, optimal);
  }

  public boolean isPossible(int choice, int lane) {
    return (possible[choice] >>> lane & 1) != 0;
  }
}
