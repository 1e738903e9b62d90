package org.potentia.rollout;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;

/** Agents who know one sample's rewards, and their policies for them. H is agent 0, and A is 1. */
abstract sealed class Players permits SingleAgent, TwoAgents {
  /** What each agent did, and the state that followed. */
  record Turn(List<String> actions, int next) {}

  /** The states. For two agents they are joint. */
  abstract Mdp mdp();

  /** One or two. */
  abstract int count();

  /** Where the agent is in a state: for one agent, the state's name. */
  abstract String place(int agent, int state);

  abstract double reward(int agent, int state);

  /**
   * The state with the agents in these places. A cell may be given as {@code 2,3}.
   *
   * @param first where the agent, or H, is; null for the first place that it can be
   * @param second where A is; null for the last
   * @throws BadInputException if there is none
   */
  final int state(@Nullable String first, @Nullable String second) {
    int[] states = IntStream.range(0, mdp().stateCount()).toArray();
    if (second != null) {
      states = having(1, second, states);
    }
    states = having(0, first == null ? place(0, states[0]) : first, states);
    return states[states.length - 1];
  }

  private int[] having(int agent, String name, int[] states) {
    for (String spelling : List.of(name, Spelling.asCell(name))) {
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

  abstract Turn play(int state, UniformRandomProvider random);
}
