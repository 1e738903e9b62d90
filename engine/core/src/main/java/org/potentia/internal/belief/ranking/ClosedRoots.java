package org.potentia.internal.belief.ranking;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.potentia.belief.BeliefMdp;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.ExactRanking;

/**
 * Ranks exactly at those roots from which few beliefs can be reached, though from others there is
 * no end of them. An agent who knows where the tiger is, for one, never doubts it again.
 */
final class ClosedRoots {
  /** Each sample that asks is solved by itself, so the belief MDP must be small. */
  private static final int BUDGET = 200;

  private record Closed(BeliefMdp beliefs, ExactRanking ranking) {}

  private final StartBeliefs roots;
  private final double gamma;
  private final Int2ObjectOpenHashMap<Optional<Closed>> byRoot = new Int2ObjectOpenHashMap<>();

  ClosedRoots(StartBeliefs roots, double gamma) {
    this.roots = roots;
    this.gamma = gamma;
  }

  /** Makes the lane's calls at the root, if its beliefs close. Takes the hidden states' rewards. */
  void rank(ExactVector rewards, int root, int lane, OptimalChoices calls) {
    Closed closed = byRoot.computeIfAbsent(root, _ -> explore(root)).orElse(null);
    if (closed == null) {
      return;
    }
    long[] all = new long[closed.beliefs.mdp().choiceCount()];
    Arrays.fill(all, 1);
    ExactVector ofBeliefs = rewards.mixed(closed.beliefs::belief);
    if (closed.ranking.solve(ofBeliefs, all, 0, null, ExactRanking.ALL_TERMS)) {
      // The root is the first node, and its choices come in the same order.
      int first = roots.firstChoice(root);
      for (int choice = first; choice < roots.endChoice(root); choice++) {
        calls.decide(
            choice, lane, closed.ranking.calls().isLevel(choice - first, ExactRanking.ALL_TERMS));
      }
    }
  }

  private Optional<Closed> explore(int root) {
    var beliefs = BeliefMdp.explore(roots.pomdp(), List.of(roots.beliefs().get(root)), BUDGET);
    var structure = new Structure(beliefs.mdp(), beliefs::transitions);
    return beliefs.isClosed()
        ? Optional.of(new Closed(beliefs, new ExactRanking(structure, gamma)))
        : Optional.empty();
  }
}
