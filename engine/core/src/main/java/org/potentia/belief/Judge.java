package org.potentia.belief;

import java.util.Arrays;
import org.potentia.exact.ExactRewards;
import org.potentia.solver.Ranker;
import org.potentia.solver.catalogue.Solvers;

/** One thread's means to fill in {@link Verdicts}, once its {@link Bracket} has solved a batch. */
interface Judge {
  void rank(long firstSample, Verdicts verdicts);

  /** Where the beliefs close, the solver's own ranking of the nodes' choices is the answer. */
  static Judge exact(Bracket bracket, NodeMdp nodes, ExactRewards hidden) {
    long[] sure = new long[nodes.mdp().choiceCount()];
    long[] possible = sure.clone();
    int[] choices = nodes.rootChoices();
    Ranker ranker = Solvers.ranker(bracket.batch(), nodes.exactRewards(hidden));
    return (firstSample, verdicts) -> {
      ranker.rank(firstSample, bracket.width(), sure, possible);
      Arrays.setAll(verdicts.sure, choice -> sure[choices[choice]]);
      Arrays.setAll(verdicts.possible, choice -> possible[choices[choice]]);
    };
  }
}
