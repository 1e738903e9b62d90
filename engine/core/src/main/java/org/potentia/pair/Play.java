package org.potentia.pair;

import org.potentia.internal.reward.RewardSource;

/**
 * One sample, played out: both agents' rewards, final policies and terms in POWER. Immutable.
 * States and actions are numbered as in the {@link JointModel}.
 */
public final class Play {
  private final double[] rewardsH;

  /** As {@link PairEvaluator#readSample} gives them. */
  private final double[] others;

  private final double[][] policyH;
  private final double[][] policyA;
  private final boolean decided;

  Play(Game game, int lane, InducedMdps inducedMdps, RewardSource source, boolean fixed) {
    rewardsH = new double[inducedMdps.joint().stateCount()];
    others = new double[3 * rewardsH.length];
    new PairEvaluator(game, inducedMdps.stateOfRow(), source).readSample(lane, rewardsH, others);
    policyH = game.policy(Agent.H).lane(lane);
    policyA = fixed ? inducedMdps.seed() : game.policy(Agent.A).lane(lane);
    decided = (game.undecided() >>> lane & 1) == 0;
  }

  public double reward(Agent agent, int state) {
    return agent == Agent.H ? rewardsH[state] : others[2 * rewardsH.length + state];
  }

  /** The sample's term in the agent's POWER. */
  public double power(Agent agent, int state) {
    return others[agent == Agent.H ? state : rewardsH.length + state];
  }

  /** The probability with which the agent takes each of its {@link JointModel#actions}. */
  public double[] policy(Agent agent, int state) {
    return (agent == Agent.H ? policyH : policyA)[state].clone();
  }

  /** Whether every action was proven to tie with the best or not to. */
  boolean isDecided() {
    return decided;
  }
}
