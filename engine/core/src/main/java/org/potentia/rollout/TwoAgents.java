package org.potentia.rollout;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.potentia.model.Mdp;
import org.potentia.pair.Agent;
import org.potentia.pair.JointModel;
import org.potentia.pair.PairJob;
import org.potentia.pair.Play;

/** Two agents, with their final policies for a sample. */
final class TwoAgents extends Players {
  private static final List<Agent> AGENTS = List.of(Agent.H, Agent.A);

  private final JointModel joint;
  private final Play play;

  TwoAgents(PairJob job, long sample) {
    joint = job.joint();
    play = job.play(sample);
  }

  @Override
  Mdp mdp() {
    return joint.model().mdp();
  }

  @Override
  int count() {
    return AGENTS.size();
  }

  @Override
  String place(int agent, int state) {
    return joint.place(AGENTS.get(agent), state);
  }

  @Override
  double reward(int agent, int state) {
    return play.reward(AGENTS.get(agent), state);
  }

  @Override
  Turn play(int state, UniformRandomProvider random) {
    int h = choose(Agent.H, state, random);
    int a = choose(Agent.A, state, random);
    var next = new Lottery(random);
    joint.outcomes(state, h, a, next::offer);
    return new Turn(
        List.of(joint.actions(Agent.H, state).get(h), joint.actions(Agent.A, state).get(a)),
        next.winner());
  }

  private int choose(Agent agent, int state, UniformRandomProvider random) {
    double[] policy = play.policy(agent, state);
    var action = new Lottery(random);
    for (int i = 0; i < policy.length; i++) {
      action.offer(i, policy[i]);
    }
    return action.winner();
  }
}
