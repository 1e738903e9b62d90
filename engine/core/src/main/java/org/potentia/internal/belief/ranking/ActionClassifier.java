package org.potentia.internal.belief.ranking;

import java.util.Arrays;
import org.potentia.internal.belief.NodeMdp;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.solver.Ranker;
import org.potentia.solver.catalogue.Solvers;

/**
 * One thread's means to fill in {@link OptimalChoices}, once its {@link ValueBounds} has solved a
 * batch.
 */
public interface ActionClassifier {
  void rank(long firstSample, OptimalChoices optimalChoices);

  /** Where the beliefs close, the solver's own ranking of the nodes' choices is the answer. */
  static ActionClassifier exact(ValueBounds valueBounds, NodeMdp nodes, ExactRewards hidden) {
    long[] sure = new long[nodes.mdp().choiceCount()];
    long[] possible = sure.clone();
    int[] choices = nodes.rootChoices();
    Ranker ranker = Solvers.ranker(valueBounds.batch(), nodes.exactRewards(hidden));
    return (firstSample, optimalChoices) -> {
      ranker.rank(firstSample, valueBounds.width(), sure, possible);
      Arrays.setAll(optimalChoices.sure, choice -> sure[choices[choice]]);
      Arrays.setAll(optimalChoices.possible, choice -> possible[choices[choice]]);
    };
  }
}
