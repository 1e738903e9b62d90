package org.potentia.internal.theory.sample;

import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Ranker;
import org.potentia.solver.catalogue.Solvers;

/** Scores a choice 1 where the solver proves it optimal, and a half where that is undecided. */
final class OptimalityScorer extends PowerEvaluator implements Scorer {
  private final int first;
  private final int second;
  private final Ranker ranker;
  private final long[] sure;
  private final long[] possible;

  OptimalityScorer(RewardSource source, Plan plan, int first, int second) {
    super(source, plan);
    ranker = Solvers.ranker(batch(), source.exact());
    this.first = first;
    this.second = second;
    sure = new long[plan.problem().mdp().choiceCount()];
    possible = sure.clone();
  }

  @Override
  protected void inspect(long firstSample, int lanes) {
    ranker.rank(firstSample, lanes, sure, possible);
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    measure(firstSample, lanes);
    long open = (sure[first] ^ possible[first]) | (sure[second] ^ possible[second]);
    for (int lane = 0; lane < lanes; lane++) {
      int mine = bit(sure[first], lane) + bit(possible[first], lane);
      int theirs = bit(sure[second], lane) + bit(possible[second], lane);
      Call call = bit(open, lane) == 1 ? Call.UNDECIDED : Call.of(mine - theirs);
      scores[lane] = new Score(mine / 2.0, theirs / 2.0, call);
    }
    return 0;
  }

  private static int bit(long marks, int lane) {
    return (int) (marks >>> lane) & 1;
  }
}
