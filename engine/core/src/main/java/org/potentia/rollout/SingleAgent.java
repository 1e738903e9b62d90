package org.potentia.rollout;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.model.Mdp;
import org.potentia.solver.catalogue.Solvers;

/** One agent, who sees the state and picks evenly among the optimal actions. */
final class SingleAgent extends Players {
  private final Mdp mdp;
  private final double[] rewards;

  /** By state and action. It picks among those that are not proven worse than another. */
  private final double[][] policy;

  SingleAgent(Subject subject, Settings settings, long sample) {
    mdp = subject.model().mdp();
    RewardSource source = settings.source(subject.model());
    Settings.checkSample(source, sample);
    Settings ranking = settings.withTable(Settings.Rows.ACTIONS);
    Plan plan = ranking.plan(subject.structure(), source);
    int lane = (int) (sample % plan.width());
    long[] optimal = new long[mdp.choiceCount()];
    var evaluator = new PowerEvaluator(source, plan);
    evaluator.measure(sample - lane, lane + 1);
    Solvers.ranker(evaluator.batch(), source.exact())
        .rank(sample - lane, lane + 1, new long[optimal.length], optimal);
    var evenly = StochasticPolicy.blank(plan.problem().structure(), LaneType.SCALAR);
    evenly.splitTies(mdp, optimal, lane, 0);
    policy = evenly.lane(0);
    rewards = new double[mdp.stateCount()];
    evaluator.readSample(lane, rewards, new double[rewards.length]);
  }

  @Override
  Mdp mdp() {
    return mdp;
  }

  @Override
  int count() {
    return 1;
  }

  @Override
  String place(int agent, int state) {
    return mdp.stateName(state);
  }

  @Override
  double reward(int agent, int state) {
    return rewards[state];
  }

  @Override
  Turn play(int state, UniformRandomProvider random) {
    int[] best =
        IntStream.range(0, policy[state].length).filter(a -> policy[state][a] > 0).toArray();
    int choice = mdp.firstChoice(state) + best[random.nextInt(best.length)];
    var next = new Lottery(random);
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      next.offer(mdp.target(t), mdp.probability(t));
    }
    return new Turn(List.of(mdp.actionName(choice)), next.winner());
  }
}
