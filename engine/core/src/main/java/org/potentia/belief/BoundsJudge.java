package org.potentia.belief;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks choices by their bounds. Where only the solver's slack keeps a call undecided, it looks for
 * a true tie, and else solves that sample again more finely.
 */
final class BoundsJudge implements Judge {
  private final Roots roots;
  private final Bracket coarse;
  private final @Nullable Bracket fine;
  private final double accuracy;
  private final ExactTies ties;
  private final double inputError;
  private long solvedFinely = -1;

  BoundsJudge(
      Roots roots,
      Bracket coarse,
      @Nullable Bracket fine,
      double accuracy,
      ExactTies ties,
      double inputError) {
    this.roots = roots;
    this.coarse = coarse;
    this.fine = fine;
    this.accuracy = accuracy;
    this.ties = ties;
    this.inputError = inputError;
  }

  @Override
  public void rank(long firstSample, Verdicts verdicts) {
    verdicts.reset();
    for (int lane = 0; lane < coarse.width(); lane++) {
      for (int root = 0; root < roots.count(); root++) {
        compare(coarse, lane, root, lane, verdicts);
        if (verdicts.isUndecided(root, lane) && mayTie(root, lane, verdicts)) {
          lookCloser(firstSample + lane, root, lane, verdicts);
        }
      }
    }
  }

  private void lookCloser(long sample, int root, int lane, Verdicts verdicts) {
    ties.turnTo(sample);
    verdicts.confirmTied(root, lane, ties::areTied);
    if (fine != null && verdicts.isUndecided(root, lane)) {
      long first = sample & -fine.width();
      if (first != solvedFinely) {
        fine.solve(first);
        solvedFinely = first;
      }
      compare(fine, (int) (sample - first), root, lane, verdicts);
      verdicts.confirmTied(root, lane, ties::areTied);
    }
  }

  private void compare(Bracket by, int itsLane, int root, int lane, Verdicts verdicts) {
    double slack = by.slack() + inputError;
    IntToDoubleFunction lower = choice -> by.lower().get(choice, itsLane) - slack;
    IntToDoubleFunction upper = choice -> by.upper().get(choice, itsLane) + slack;
    verdicts.eliminate(root, lane, lower, upper);
    verdicts.confirmUnrivalled(root, lane);
  }

  /** Whether the bounds of all possible choices are about as close as they were asked to be. */
  private boolean mayTie(int root, int lane, Verdicts verdicts) {
    return IntStream.range(roots.firstChoice(root), roots.endChoice(root))
        .filter(choice -> verdicts.isPossible(choice, lane))
        .allMatch(c -> coarse.upper().get(c, lane) - coarse.lower().get(c, lane) <= 3 * accuracy);
  }
}
