package org.potentia.rollout;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Picks;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.pair.Agent;
import org.potentia.pair.JointModel;
import org.potentia.pair.PairJob;
import org.potentia.pair.Play;

/** Two agents, with their final policies for a sample. */
final class TwoAgents extends Players {
  private static final List<Agent> AGENTS = List.of(Agent.H, Agent.A);

  private final Model model;
  private final JointModel joint;
  private final Play play;

  /** The model is the job's subject: a joint one, or the one in which both move. */
  TwoAgents(Model model, PairJob job, long sample) {
    this.model = model;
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
    int h = Lottery.draw(play.policy(Agent.H, state), random);
    int a = Lottery.draw(play.policy(Agent.A, state), random);
    var next = new Lottery(random);
    joint.outcomes(state, h, a, next::offer);
    return new Turn(
        List.of(joint.actions(Agent.H, state).get(h), joint.actions(Agent.A, state).get(a)),
        next.winner());
  }

  @Override
  int start(@Nullable String first, @Nullable String second, UniformRandomProvider random) {
    int[] states = IntStream.range(0, mdp().stateCount()).toArray();
    if (second != null) {
      states = having(1, second, states);
    }
    states = having(0, first == null ? place(0, states[0]) : first, states);
    return states[states.length - 1];
  }

  private int[] having(int agent, String name, int[] states) {
    boolean picked = !JointModel.isJoint(model.mdp()) && Picks.isCondition(model, name);
    String meant = picked ? model.mdp().stateName(Picks.one(model, name)) : Spelling.asCell(name);
    for (String spelling : List.of(name, meant)) {
      int[] found =
          IntStream.of(states).filter(state -> place(agent, state).equals(spelling)).toArray();
      if (found.length > 0) {
        return found;
      }
    }
    throw new BadInputException(
        "no play can start at '"
            + name
            + "'; give a state such as '"
            + place(agent, states[0])
            + "'");
  }
}
