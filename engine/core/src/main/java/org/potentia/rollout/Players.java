package org.potentia.rollout;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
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
   * A state with the agents in these places. A cell may be given as {@code 2,3}.
   *
   * @param first where the agent, or H, is; null for the model's start, or the first place that H
   *     can be
   * @param second where A is; null for the last
   * @throws BadInputException if there is none
   */
  abstract int start(@Nullable String first, @Nullable String second, UniformRandomProvider random);

  abstract Turn play(int state, UniformRandomProvider random);
}
