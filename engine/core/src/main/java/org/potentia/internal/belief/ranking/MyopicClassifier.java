package org.potentia.internal.belief.ranking;

import java.util.function.UnaryOperator;
import org.potentia.internal.belief.FirstStep;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.lanes.LaneArray;

/**
 * Ranks choices at γ = 0 where the beliefs do not close: by the next reward, and then by the best
 * one after it. Choices that are still level stay undecided, unless they are proven tied.
 */
public final class MyopicClassifier implements ActionClassifier {
  private final StartBeliefs roots;
  private final ValueBounds valueBounds;
  private final UnaryOperator<LaneArray> secondRewards;
  private final ExactTies ties;

  /** The error of the inputs, and of rounding two steps' sums. */
  private final double margin;

  /** Takes {@link FirstStep#myopic}. */
  public MyopicClassifier(
      StartBeliefs roots,
      ValueBounds valueBounds,
      FirstStep myopic,
      ExactTies ties,
      double inputError) {
    this.ties = ties;
    this.margin = inputError + myopic.roundings() * valueBounds.rewards().type().roundoff();
    this.roots = roots;
    this.valueBounds = valueBounds;
    this.secondRewards = myopic.mixer(valueBounds.rewards());
  }

  @Override
  public void rank(long firstSample, OptimalChoices optimalChoices) {
    optimalChoices.reset();
    LaneArray second = secondRewards.apply(valueBounds.rewards());
    for (int lane = 0; lane < valueBounds.width(); lane++) {
      for (int root = 0; root < roots.count(); root++) {
        eliminate(valueBounds.upper(), root, lane, optimalChoices);
        optimalChoices.confirmUnrivalled(root, lane);
        if (optimalChoices.isUndecided(root, lane)) {
          ties.turnTo(firstSample + lane);
          if (optimalChoices.allRelated(root, lane, ties::areLevelNext)) {
            eliminate(second, root, lane, optimalChoices);
          }
          ties.decide(root, lane, optimalChoices);
        }
      }
    }
  }

  private void eliminate(LaneArray rewards, int root, int lane, OptimalChoices optimalChoices) {
    double error = valueBounds.slack() + margin;
    optimalChoices.eliminate(
        root, lane, c -> rewards.get(c, lane) - error, c -> rewards.get(c, lane) + error);
  }
}
