package org.potentia.belief;

import java.util.function.UnaryOperator;
import org.potentia.lanes.LaneArray;

/**
 * Ranks choices at γ = 0 where the beliefs do not close: by the next reward, and then by the best
 * one after it. Choices that are still level stay undecided, unless they are proven tied.
 */
final class MyopicJudge implements Judge {
  private final Roots roots;
  private final Bracket bracket;
  private final UnaryOperator<LaneArray> secondRewards;
  private final ExactTies ties;

  /** The error of the inputs, and of rounding two steps' sums. */
  private final double margin;

  /** Takes {@link FirstStep#myopic}. */
  MyopicJudge(Roots roots, Bracket bracket, FirstStep myopic, ExactTies ties, double inputError) {
    this.ties = ties;
    this.margin = inputError + myopic.roundings() * bracket.rewards().type().roundoff();
    this.roots = roots;
    this.bracket = bracket;
    this.secondRewards = myopic.mixer(bracket.rewards());
  }

  @Override
  public void rank(long firstSample, Verdicts verdicts) {
    verdicts.reset();
    LaneArray second = secondRewards.apply(bracket.rewards());
    for (int lane = 0; lane < bracket.width(); lane++) {
      for (int root = 0; root < roots.count(); root++) {
        eliminate(bracket.upper(), root, lane, verdicts);
        verdicts.confirmUnrivalled(root, lane);
        if (verdicts.isUndecided(root, lane)) {
          ties.turnTo(firstSample + lane);
          if (verdicts.allRelated(root, lane, ties::areLevelNext)) {
            eliminate(second, root, lane, verdicts);
            verdicts.confirmTied(root, lane, ties::areTied);
          }
        }
      }
    }
  }

  private void eliminate(LaneArray rewards, int root, int lane, Verdicts verdicts) {
    double error = bracket.slack() + margin;
    verdicts.eliminate(
        root, lane, c -> rewards.get(c, lane) - error, c -> rewards.get(c, lane) + error);
  }
}
