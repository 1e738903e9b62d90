package org.potentia.rollout;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.agent.Policies;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.solver.PolicyGenerator;

/**
 * One agent, who sees the state. Where a call is undecided, it counts the action among the best.
 */
final class SingleAgent extends Players {
  private final Model model;
  private final Mdp mdp;
  private final double[] rewards;
  private final Policy policy;

  SingleAgent(Subject subject, Settings settings, long sample) {
    model = subject.model();
    mdp = model.mdp();
    RewardSource source = Planning.source(settings, model);
    Planning.checkSample(source, sample);
    Plan plan =
        Planning.plan(settings.withTable(Settings.Rows.ACTIONS), subject.structure(), source);
    PolicyGenerator agent = settings.agent().orElse(PolicyGenerator.OPTIMAL);
    Policies.check(agent, plan.problem());
    int lane = (int) (sample % plan.width());
    var evaluator = new PowerEvaluator(source, plan);
    evaluator.measure(sample - lane, lane + 1);
    Policies policies = Policies.of(agent, evaluator.batch(), source.scale(), mdp.stateCount());
    policies.find(sample - lane, lane + 1);
    policy = policies.lane(lane);
    rewards = new double[mdp.stateCount()];
    evaluator.readSample(lane, rewards, new double[rewards.length]);
  }

  /** Draws evenly among the states that a condition picks, or else the model's starts. */
  @Override
  int start(@Nullable String condition, @Nullable String unused, UniformRandomProvider random) {
    int[] states = condition == null ? model.start() : RowGroups.states(model, condition, "start");
    return states[states.length == 1 ? 0 : random.nextInt(states.length)];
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
    int choice = mdp.firstChoice(state) + choose(state, random);
    var next = new Lottery(random);
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      next.offer(mdp.target(t), mdp.probability(t));
    }
    return new Turn(List.of(mdp.actionName(choice)), next.winner());
  }

  private int choose(int state, UniformRandomProvider random) {
    double[] shares = new double[mdp.endChoice(state) - mdp.firstChoice(state)];
    policy.read(state, shares);
    int[] taken = IntStream.range(0, shares.length).filter(a -> shares[a] > 0).toArray();
    boolean even = IntStream.of(taken).allMatch(action -> shares[action] == shares[taken[0]]);
    return even ? taken[random.nextInt(taken.length)] : Lottery.draw(shares, random);
  }
}
