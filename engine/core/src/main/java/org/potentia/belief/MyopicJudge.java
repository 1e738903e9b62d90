package org.potentia.belief;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;

/**
 * Ranks choices at γ = 0 where the beliefs do not close: by the next reward, and then by the best
 * one after it. Choices that still tie stay undecided, unless nothing that follows can differ.
 */
final class MyopicJudge implements Judge {
  private final Roots roots;
  private final Bracket bracket;
  private final UnaryOperator<LaneArray> secondRewards;

  /** Takes {@link FirstStep#myopic}. */
  MyopicJudge(Roots roots, Bracket bracket, FirstStep myopic) {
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
        eliminate(second, root, lane, verdicts);
        verdicts.confirmUnrivalled(root, lane);
        if (verdicts.isUndecided(root, lane) && isIndifferent(root, lane)) {
          verdicts.confirmAll(root, lane);
        }
      }
    }
  }

  private static void eliminate(LaneArray rewards, int root, int lane, Verdicts verdicts) {
    IntToDoubleFunction reward = choice -> rewards.get(choice, lane);
    verdicts.eliminate(root, lane, reward, reward);
  }

  /** Whether all states that can ever follow the root have the same reward. */
  private boolean isIndifferent(int root, int lane) {
    Mdp mdp = roots.pomdp().mdp();
    var waiting = new IntArrayList(roots.points().get(root).states);
    var reached = new BitSet();
    double reward = Double.NaN;
    while (!waiting.isEmpty()) {
      int state = waiting.popInt();
      int end = mdp.firstTransition(mdp.endChoice(state));
      for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
        int next = mdp.target(t);
        if (!reached.isEmpty() && bracket.rewards().get(next, lane) != reward) {
          return false;
        }
        reward = bracket.rewards().get(next, lane);
        if (!reached.get(next)) {
          reached.set(next);
          waiting.add(next);
        }
      }
    }
    return true;
  }
}
