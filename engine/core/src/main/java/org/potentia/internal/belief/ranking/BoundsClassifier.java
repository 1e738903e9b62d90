package org.potentia.internal.belief.ranking;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.belief.bounds.ValueBounds;

/**
 * Ranks choices by their bounds. Where only the solver's slack keeps a call undecided, it looks for
 * a true tie, and else solves that sample again more finely.
 */
public final class BoundsClassifier implements ActionClassifier {
  private final StartBeliefs roots;
  private final ValueBounds coarse;
  private final @Nullable ValueBounds fine;
  private final double accuracy;
  private final ExactTies ties;
  private final double inputError;
  private long solvedFinely = -1;

  public BoundsClassifier(
      StartBeliefs roots,
      ValueBounds coarse,
      @Nullable ValueBounds fine,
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
  public void rank(long firstSample, OptimalChoices optimalChoices) {
    optimalChoices.reset();
    for (int lane = 0; lane < coarse.width(); lane++) {
      for (int root = 0; root < roots.count(); root++) {
        compare(coarse, lane, root, lane, optimalChoices);
        if (optimalChoices.isUndecided(root, lane) && mayTie(root, lane, optimalChoices)) {
          lookCloser(firstSample + lane, root, lane, optimalChoices);
        }
      }
    }
  }

  private void lookCloser(long sample, int root, int lane, OptimalChoices optimalChoices) {
    ties.turnTo(sample);
    ties.decide(root, lane, optimalChoices);
    if (fine != null && optimalChoices.isUndecided(root, lane)) {
      long first = sample & -fine.width();
      if (first != solvedFinely) {
        fine.solve(first);
        solvedFinely = first;
      }
      compare(fine, (int) (sample - first), root, lane, optimalChoices);
      ties.decide(root, lane, optimalChoices);
    }
  }

  private void compare(
      ValueBounds by, int itsLane, int root, int lane, OptimalChoices optimalChoices) {
    double slack = by.slack() + inputError;
    IntToDoubleFunction lower = choice -> by.lower().get(choice, itsLane) - slack;
    IntToDoubleFunction upper = choice -> by.upper().get(choice, itsLane) + slack;
    optimalChoices.eliminate(root, lane, lower, upper);
    optimalChoices.confirmUnrivalled(root, lane);
  }

  /** Whether the bounds of all possible choices are about as close as they were asked to be. */
  private boolean mayTie(int root, int lane, OptimalChoices optimalChoices) {
    return IntStream.range(roots.firstChoice(root), roots.endChoice(root))
        .filter(choice -> optimalChoices.isPossible(choice, lane))
        .allMatch(c -> coarse.upper().get(c, lane) - coarse.lower().get(c, lane) <= 3 * accuracy);
  }
}
