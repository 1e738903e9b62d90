package org.potentia.belief;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks choices by their bounds. Where only the solver's slack keeps a call undecided, as at a true
 * tie, it solves that sample again more finely.
 */
final class BoundsJudge implements Judge {
  private final Roots roots;
  private final Bracket coarse;
  private final @Nullable Bracket fine;
  private final double accuracy;
  private long solvedFinely = -1;

  BoundsJudge(Roots roots, Bracket coarse, @Nullable Bracket fine, double accuracy) {
    this.roots = roots;
    this.coarse = coarse;
    this.fine = fine;
    this.accuracy = accuracy;
  }

  @Override
  public void rank(long firstSample, Verdicts verdicts) {
    verdicts.reset();
    for (int lane = 0; lane < coarse.width(); lane++) {
      for (int root = 0; root < roots.count(); root++) {
        compare(coarse, lane, root, lane, verdicts);
        if (fine != null && verdicts.isUndecided(root, lane) && mayTie(root, lane, verdicts)) {
          long first = (firstSample + lane) & -fine.width();
          if (first != solvedFinely) {
            fine.solve(first);
            solvedFinely = first;
          }
          compare(fine, (int) (firstSample + lane - first), root, lane, verdicts);
        }
      }
    }
  }

  private static void compare(Bracket by, int itsLane, int root, int lane, Verdicts verdicts) {
    IntToDoubleFunction lower = choice -> by.lower().get(choice, itsLane) - by.slack();
    IntToDoubleFunction upper = choice -> by.upper().get(choice, itsLane) + by.slack();
    verdicts.eliminate(root, lane, lower, upper);
    verdicts.confirm(root, lane, lower, upper);
  }

  /** Whether the bounds of all possible choices are about as close as they were asked to be. */
  private boolean mayTie(int root, int lane, Verdicts verdicts) {
    return IntStream.range(roots.firstChoice(root), roots.endChoice(root))
        .filter(choice -> verdicts.isPossible(choice, lane))
        .allMatch(c -> coarse.upper().get(c, lane) - coarse.lower().get(c, lane) <= 3 * accuracy);
  }
}
